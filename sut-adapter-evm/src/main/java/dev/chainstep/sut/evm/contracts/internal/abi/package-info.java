/** A contract's interface: the types of its functions, events and errors, their values, and their encoding. */
@NullMarked
package dev.chainstep.sut.evm.contracts.internal.abi;

import org.jspecify.annotations.NullMarked;
