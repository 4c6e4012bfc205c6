/** Talking to a node: JSON-RPC, anvil held for a run, and its traces and state read into the EVM's own types. */
@NullMarked
package dev.chainstep.sut.evm.internal.node;

import org.jspecify.annotations.NullMarked;
