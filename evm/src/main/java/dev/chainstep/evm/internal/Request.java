package dev.chainstep.evm.internal;

import dev.chainstep.evm.internal.vm.Environment;
import dev.chainstep.evm.internal.word.Word;
import org.jspecify.annotations.Nullable;

/**
 * What a transaction asks for.
 *
 * @param to null to create a contract, whose init code is the data
 * @param limitsCode whether the limits on the size of code hold
 */
@SuppressWarnings("ArrayRecordComponent")
public record Request(Word from, @Nullable Word to, Word value, byte[] data, long gas, boolean limitsCode) {
    /** Enough for any set-up, while an endless loop still ends in seconds. */
    public static final long SET_UP_GAS = 2_000_000_000;

    public static Request of(Word from, @Nullable Word to, Word value, byte[] data, long gas) {
        return new Request(from, to, value, data, gas, true);
    }

    /** Exempt from a network's limits on gas and on the size of code. */
    public static Request setUp(Word from, @Nullable Word to, Word value, byte[] data) {
        return new Request(from, to, value, data, SET_UP_GAS, false);
    }

    int codeLimit() {
        return limitsCode ? Environment.CODE_LIMIT : Integer.MAX_VALUE;
    }
}
