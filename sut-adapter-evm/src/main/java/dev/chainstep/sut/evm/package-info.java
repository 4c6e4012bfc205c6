/** Puts contracts under a model: blocks, senders, reads, events, reverts and rollback.
 * Start from {@link dev.chainstep.sut.evm.ContractSut}. */
@NullMarked
package dev.chainstep.sut.evm;

import org.jspecify.annotations.NullMarked;
