/** Helps the adapters with the ABI library's types. */
@NullMarked
package dev.chainstep.sut.evm.internal.abi;

import org.jspecify.annotations.NullMarked;
