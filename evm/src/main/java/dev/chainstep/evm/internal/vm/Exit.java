package dev.chainstep.evm.internal.vm;

import dev.chainstep.evm.internal.word.Bytes;

/**
 * The end of a message.
 *
 * @param pc of the instruction that ended it; when gas ran out, it may be a later one, and after a bad jump it is 0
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
