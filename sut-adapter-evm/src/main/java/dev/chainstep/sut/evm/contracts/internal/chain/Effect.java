package dev.chainstep.sut.evm.contracts.internal.chain;

import dev.chainstep.evm.internal.Receipt;
import dev.chainstep.evm.internal.vm.Status;
import org.jspecify.annotations.Nullable;

/**
 * What a call did.
 *
 * @param stop where its failure began, if any code ran and failed
 * @param failedAssert the first assert that failed in any frame
 */
public record Effect(
        Receipt receipt,
        @Nullable Stop stop,
        @Nullable Stop failedAssert,
        boolean calledMallory,
        boolean changedState) {
    public boolean ok() {
        return receipt.ok();
    }

    /** Also where an inner call used up all gas but the sixty-fourth that its caller keeps. */
    public boolean ranOutOfGas() {
        return (stop == null ? receipt.status() : stop.exit().status()) == Status.OUT_OF_GAS;
    }
}
