package dev.chainstep.evm.internal.state;

import dev.chainstep.evm.internal.code.Code;
import dev.chainstep.evm.internal.word.Word;
import java.util.Map;

/** An account as a value. The nonce is unsigned, and slots that hold zero are left out. */
public record AccountState(long nonce, Word balance, Code code, Map<Word, Word> storage) {
    public static final AccountState ABSENT = new AccountState(0, Word.ZERO, Code.NONE, Map.of());
}
