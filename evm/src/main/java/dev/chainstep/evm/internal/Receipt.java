package dev.chainstep.evm.internal;

import dev.chainstep.evm.internal.state.Log;
import dev.chainstep.evm.internal.vm.Status;
import dev.chainstep.evm.internal.word.Word;
import java.util.List;

/**
 * How a transaction ended.
 *
 * @param output what it returned or reverted with; for a creation that succeeded, the code
 * @param gasUsed after the refund, and with the intrinsic gas
 * @param target the account that was called, or where the contract was to be created
 */
@SuppressWarnings("ArrayRecordComponent")
public record Receipt(Status status, byte[] output, long gasUsed, List<Log> logs, Word target) {
    public boolean ok() {
        return status == Status.SUCCESS;
    }
}
