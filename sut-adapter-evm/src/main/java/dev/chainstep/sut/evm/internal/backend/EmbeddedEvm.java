package dev.chainstep.sut.evm.internal.backend;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.evm.internal.Machine;
import dev.chainstep.evm.internal.Receipt;
import dev.chainstep.evm.internal.Request;
import dev.chainstep.evm.internal.code.Code;
import dev.chainstep.evm.internal.state.BlockField;
import dev.chainstep.evm.internal.state.Mark;
import dev.chainstep.evm.internal.state.Source;
import dev.chainstep.evm.internal.state.State;
import dev.chainstep.evm.internal.vm.Message;
import dev.chainstep.evm.internal.vm.Tracer;
import dev.chainstep.evm.internal.vm.UnsupportedException;
import dev.chainstep.evm.internal.word.Bytes;
import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.sut.NoVerdictException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The back end in this process. */
public final class EmbeddedEvm implements Evm {
    private final Origin origin;
    private final State state;
    private final Machine machine;
    private final ViewCache views;
    private @Nullable Tracer tracer;

    public EmbeddedEvm(Origin origin) {
        this.origin = origin;
        state = new State(origin.source());
        origin.accounts().forEach(state::put);
        origin.latest().forEach(state::set);
        machine = new Machine(state, origin.fork());
        views = new ViewCache(state, request -> run(request, null));
    }

    Origin origin() {
        return origin;
    }

    /** For what the other back end cannot do, such as going to a mark on another branch. */
    public State state() {
        return state;
    }

    /** Watches each {@link #send} from now on. */
    public void setTracer(@Nullable Tracer tracer) {
        this.tracer = tracer;
    }

    @Override
    public Receipt send(Request request) {
        return run(request, tracer);
    }

    @Override
    public Receipt call(Request request) {
        return views.read(request).receipt();
    }

    @Override
    public List<Reading> callAll(List<Request> requests) {
        List<Reading> readings = new ArrayList<>(requests.size());
        requests.forEach(request -> readings.add(views.read(request)));
        return readings;
    }

    @Override
    public List<Word> calledBy(Request request, byte[] prefix) {
        List<Word> called = new ArrayList<>();
        Mark before = state.mark();
        run(request, new Tracer() {
            @Override
            public void entered(Message message) {
                if (message.depth() > 0 && Arrays.equals(Bytes.slice(message.data(), 0, prefix.length), prefix)) {
                    called.add(message.codeAddress());
                }
            }
        });
        state.restore(before);
        return called;
    }

    @CanIgnoreReturnValue
    private Receipt run(Request request, @Nullable Tracer watching) {
        try {
            return watching == null
                    ? state.inBatches(() -> machine.send(request, null))
                    : machine.send(request, watching);
        } catch (UnsupportedException e) {
            throw new NoVerdictException(
                    "the contracts need " + e.getMessage() + ", which the embedded EVM lacks; use the "
                            + "node back end: DevChain.onNode, or \"backEnd\": \"node\" in a deployment file",
                    e);
        }
    }

    @Override
    public Code code(Word account) {
        return state.code(account);
    }

    @Override
    public Word balance(Word account) {
        return state.balance(account);
    }

    @Override
    public void setBalance(Word account, Word wei) {
        state.setBalance(account, wei);
    }

    @Override
    public Word get(BlockField field) {
        return state.get(field);
    }

    @Override
    public void set(BlockField field, Word value) {
        state.set(field, value);
    }

    @Override
    public Mark mark() {
        return state.mark();
    }

    @Override
    public void rollBackTo(Object mark) {
        state.restore((Mark) mark);
    }

    @Override
    public void tidy() {
        views.sweep();
    }

    @Override
    public String toString() {
        return origin.source() == Source.EMPTY
                ? "the embedded chain"
                : origin.source().toString();
    }
}
