/** Contracts deployed on the embedded EVM: the operations on them, and what each did. */
@NullMarked
package dev.chainstep.sut.evm.contracts.internal.chain;

import org.jspecify.annotations.NullMarked;
