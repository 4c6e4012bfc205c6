package dev.chainstep.evm.internal.vm;

import dev.chainstep.evm.internal.word.Bytes;

/**
 * The end of a message.
 *
 * @param pc of the instruction that ended it; after an exceptional halt, it may be an earlier one of the same block
 */
@SuppressWarnings("ArrayRecordComponent")
public record Exit(Status status, long gasLeft, byte[] output, int pc) {
    public static Exit halted(Status status, int pc) {
        return new Exit(status, 0, Bytes.NONE, pc);
    }

    public boolean ok() {
        return status == Status.SUCCESS;
    }
}
