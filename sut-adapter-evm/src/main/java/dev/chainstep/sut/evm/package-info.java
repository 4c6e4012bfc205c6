/** Puts contracts on a development node under a model: blocks, senders, batched reads, reverts and rollback.
 * Start from {@link dev.chainstep.sut.evm.ContractSut}. */
@NullMarked
package dev.chainstep.sut.evm;

import org.jspecify.annotations.NullMarked;
