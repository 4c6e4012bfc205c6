package dev.chainstep.evm.internal.vm;

import dev.chainstep.evm.internal.word.Bytes;

/** The end of a message. */
@SuppressWarnings("ArrayRecordComponent")
public record Exit(Status status, long gasLeft, byte[] output) {
    public static Exit halted(Status status) {
        return new Exit(status, 0, Bytes.NONE);
    }

    public boolean ok() {
        return status == Status.SUCCESS;
    }
}
