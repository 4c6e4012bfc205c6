package dev.chainstep.engine.internal.run;

import static java.util.Objects.requireNonNull;

import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Support;
import dev.chainstep.sut.Sut;
import dev.chainstep.sut.SutFailure;
import dev.chainstep.sut.internal.json.TraceStep;
import org.jspecify.annotations.Nullable;

/** Stands in for the system that a file recorded, by giving its answers again. */
public final class RecordedSut<C> implements Sut<C> {
    private @Nullable Observation state;
    private Support support = Support.EVERYTHING;
    private @Nullable TraceStep step;

    public void expectTrace(@Nullable Observation first, Support supported) {
        state = first;
        support = supported;
    }

    /** A recording that does not say how it began is taken to have begun like this. */
    void startLike(Observation first) {
        state = state == null ? first : state;
    }

    public void expect(TraceStep next) {
        step = next;
    }

    @Override
    public void start(C config) {}

    @Override
    public Reply perform(Operation operation) {
        Reply reply = requireNonNull(step).reply();
        if (reply == null) {
            throw new SutFailure(SutFailure.Kind.ERROR, String.valueOf(step.error()));
        }
        return reply;
    }

    /** Asked only at the start of a trace. */
    @Override
    public Observation observe() {
        return state == null ? new Observation() : state;
    }

    @Override
    public Support support() {
        return support;
    }
}
