package dev.chainstep.sut.evm.internal.backend;

import dev.chainstep.evm.internal.Receipt;
import dev.chainstep.evm.internal.Request;
import dev.chainstep.evm.internal.code.Code;
import dev.chainstep.evm.internal.state.BlockField;
import dev.chainstep.evm.internal.word.Word;
import java.util.List;

/**
 * A place where contracts run. Nothing is mined: every request runs in the open block, whose fields are set at will. Gas
 * is counted but free, any account can send, and a sender's nonce moves only when it creates. A request that fails
 * changes nothing. Whatever a back end cannot answer is a {@link NoVerdictException}.
 */
public interface Evm extends AutoCloseable {
    /** Runs a call or a creation, and keeps its effects. */
    Receipt send(Request request);

    /** Runs a call, and keeps nothing. */
    Receipt call(Request request);

    /** As {@link #call} for each, but a receipt need tell only its status and output. */
    List<Reading> callAll(List<Request> views);

    /** The accounts that a call would call in turn, at any depth, with data that starts so. */
    List<Word> calledBy(Request request, byte[] prefix);

    Code code(Word account);

    Word balance(Word account);

    void setBalance(Word account, Word wei);

    Word get(BlockField field);

    void set(BlockField field, Word value);

    /** The present state and block. It is equal to an earlier mark if nothing was changed since. */
    Object mark();

    /** Undoes all that was done since a mark. */
    void rollBackTo(Object mark);

    /** A good time to let go of what was kept for the last trace. */
    default void tidy() {}

    /** Lines for a run's summary. */
    default List<String> notes() {
        return List.of();
    }

    @Override
    default void close() {}
}
