package dev.chainstep.evm.internal.vm;

import dev.chainstep.evm.internal.code.Code;
import dev.chainstep.evm.internal.code.Opcode;
import dev.chainstep.evm.internal.word.Word;

/**
 * A call or a creation.
 *
 * @param kind one of the four calls or the two creations
 * @param target the account whose storage and balance it uses
 * @param codeAddress the account that was named for its code
 * @param depth 0 for a transaction's own
 */
@SuppressWarnings("ArrayRecordComponent")
public record Message(
        Opcode kind,
        Word caller,
        Word target,
        Word codeAddress,
        Code code,
        Word value,
        byte[] data,
        long gas,
        int depth,
        boolean isStatic) {
    public static final int DEPTH_LIMIT = 1024;

    public boolean isCreation() {
        return kind == Opcode.CREATE || kind == Opcode.CREATE2;
    }
}
