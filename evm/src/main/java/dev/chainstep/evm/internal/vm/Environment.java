package dev.chainstep.evm.internal.vm;

import dev.chainstep.evm.internal.crypto.Keccak;
import dev.chainstep.evm.internal.state.State;
import dev.chainstep.evm.internal.state.Substate;
import dev.chainstep.evm.internal.word.Word;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What all frames of a transaction share.
 *
 * @param codeLimit the most bytes of a contract's code; the code that creates it may have twice as many
 */
public record Environment(
        Fork fork,
        State state,
        Substate substate,
        Word origin,
        Word gasPrice,
        List<Word> blobHashes,
        int codeLimit,
        Keccak keccak,

        @Nullable Tracer tracer) {
    public static final int CODE_LIMIT = 24_576;
}
