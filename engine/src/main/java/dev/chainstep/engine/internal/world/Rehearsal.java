package dev.chainstep.engine.internal.world;

import dev.chainstep.engine.internal.explore.Choices;
import dev.chainstep.engine.internal.explore.Domain;
import dev.chainstep.engine.internal.explore.Signals;
import dev.chainstep.engine.internal.explore.probe.ProbedModel;
import dev.chainstep.model.Answer;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.Value;
import dev.chainstep.properties.Flow;
import dev.chainstep.properties.KnownDefect;
import dev.chainstep.properties.Lockstep;
import dev.chainstep.properties.invariant.Step;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A lockstep with no SUT, for one step of an Action. Where the SUT would have a say, it guesses. */
final class Rehearsal<S> implements Lockstep<S> {
    /** Results that a SUT would pick are numbered from here, far from ordinary amounts. */
    private static final long FIRST_RESULT = 7_000_000;

    private final Repertoire<?, S> repertoire;
    private final ProbedModel<S> model;
    private final Choices choices;
    private final Signals signals;
    private final long steps;

    final List<Operation> performed = new ArrayList<>(1);
    private S state;
    private long time;
    long kind;
    boolean moved;

    Answer.@Nullable Exactly<S> last;

    Rehearsal(
            Repertoire<?, S> repertoire,
            ProbedModel<S> model,
            Choices choices,
            Signals signals,
            S state,
            long time,
            long steps) {
        this.repertoire = repertoire;
        this.model = model;
        this.choices = choices;
        this.signals = signals;
        this.state = state;
        this.time = time;
        this.steps = steps;
    }

    static long kindOf(Operation operation, Outcome outcome) {
        return Signals.mix(
                Operation.nameOf(operation).hashCode(), outcome.name().hashCode());
    }

    @Override
    public S state() {
        return state;
    }

    @Override
    public long time() {
        return time;
    }

    @Override
    public boolean comparesWithModel() {
        return true;
    }

    @Override
    public Step observed() {
        throw new Flow.Ended();
    }

    @Override
    public Outcome perform(Operation operation) {
        if (operation instanceof ChainOperation) {
            throw new Flow.Ended();
        }
        Answer.Exactly<S> answer = repertoire.takes(operation) ? answer(operation) : null;
        if (answer == null || meetsKnownDefect(operation)) {
            return Outcome.REJECTED;
        }
        S next = answer.nextOr(state);
        if (!performed.isEmpty()) {
            signals.furtherStep();
        }
        performed.add(operation);
        kind = kindOf(operation, answer.outcome());
        moved |= answer.outcome().isOk() && (next != state || answer.result() != null);
        last = answer;
        time = ClockOperation.timeAfter(time, operation, answer.outcome());
        state = next;
        return answer.outcome();
    }

    private Answer.@Nullable Exactly<S> answer(Operation operation) {
        try {
            return settle(model.apply(state, operation, signals));
        } catch (Signals.TooLong e) {
            throw e;
        } catch (RuntimeException | AssertionError e) {
            if (repertoire.excuses(e)) {
                return null;
            }
            noteThrown(e, signals);
            return new Answer.Exactly<>(Outcome.REJECTED, null, null);
        }
    }

    /** Has the trace sent at once. The run with the SUT then says what is wrong with the model. */
    static void noteThrown(Throwable thrown, Signals signals) {
        signals.stateFeature(
                Signals.Rank.FAILURE, Signals.mix(0, thrown.getClass().getName().hashCode()));
    }

    private Answer.@Nullable Exactly<S> settle(Answer<S> answer) {
        if (answer instanceof Answer.Exactly<S> exactly) {
            return exactly;
        } else if (answer instanceof Answer.AnyOf<S> any) {
            return settle(any.allowed()
                    .get(choices.draw(Domain.options("answer", any.allowed().size()))
                            .intValue()));
        } else if (answer instanceof Answer.Awaiting<S> awaiting) {
            long number = FIRST_RESULT + steps + performed.size();
            for (Value guess : List.of(Value.of(number), Value.of("0x%064x".formatted(number)))) {
                try {
                    return new Answer.Exactly<>(Outcome.OK, awaiting.next().apply(guess), guess);
                } catch (IllegalArgumentException ofAnotherKind) {
                    // The next guess may be of the right one.
                }
            }
        }
        return null;
    }

    private boolean meetsKnownDefect(Operation operation) {
        for (KnownDefect<S> defect : repertoire.suite().defects().known()) {
            if (defect.isMetBy().test(state, operation)) {
                return true;
            }
        }
        return false;
    }
}
