/** Tests compiled contracts on the embedded EVM, with or without a model. Start from {@link dev.chainstep.sut.evm.contracts.Contracts}. */
@NullMarked
package dev.chainstep.sut.evm.contracts;

import org.jspecify.annotations.NullMarked;
