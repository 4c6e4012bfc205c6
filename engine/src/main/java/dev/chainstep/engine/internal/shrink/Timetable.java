package dev.chainstep.engine.internal.shrink;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import dev.chainstep.model.Answer;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Asks the model alone when the steps of a plan can be taken, for {@link Retiming}. */
final class Timetable<C extends Record, S> {
    static final int LONGEST_WAIT = 120;

    /** A step other than a tick, and the answer that it must get. */
    record Planned(Operation operation, Outcome outcome) {}

    private final Attempts<C, S> attempts;
    private final Model<C, S> model;

    Timetable(Attempts<C, S> attempts) {
        this.attempts = attempts;
        model = attempts.rerun.model();
    }

    /** Null if some step never gets its answer. */
    @Nullable
    List<Operation> schedule(C config, List<Planned> plan, int delayed, int delay) {
        attempts.endIfOver();
        ClockOperation tick = anyTick();
        List<Operation> timed = new ArrayList<>();
        Operation slot = tick.withElapsed(1);
        S state = model.initial(config);
        long left = patience();
        for (int i = 0; i < plan.size(); i++) {
            Planned step = plan.get(i);
            int waited = 0;
            for (int extra = i == delayed ? delay : 0; ; waited++) {
                S next = after(state, step.operation, step.outcome);
                if (next != null && extra-- == 0) {
                    state = next;
                    break;
                }
                state = after(state, slot, Outcome.OK);
                if (state == null || left-- == 0) {
                    return null;
                }
            }
            if (waited > 0) {
                timed.add(tick.withElapsed(waited));
            }
            timed.add(step.operation);
        }
        return timed;
    }

    /** How many ticks a plan needs at the least. */
    int waitsIn(C config, List<Planned> plan) {
        List<Operation> timed = schedule(config, plan, -1, 0);
        return timed == null ? Integer.MAX_VALUE : timed.size() - plan.size();
    }

    /** For each step of the plan, for how many slots before it the model would have given it the same answer. */
    int[] slack() {
        List<Integer> slack = new ArrayList<>();
        List<S> waiting = new ArrayList<>();
        S state = model.initial(attempts.best().config());
        for (int i = 0; i < attempts.operations().size() && state != null; i++) {
            Operation operation = attempts.operations().get(i);
            Outcome outcome = attempts.modelOutcomes().get(i);
            if (operation instanceof ClockOperation tick) {
                for (long slots = 0; slots < Math.min(tick.elapsed(), LONGEST_WAIT); slots++) {
                    waiting.add(
                            slots == 0
                                    ? state
                                    : Objects.requireNonNullElse(
                                            after(state, tick.withElapsed(slots), outcome), state));
                }
            } else {
                slack.add((int) waiting.stream()
                        .filter(earlier -> after(earlier, operation, outcome) != null)
                        .count());
                waiting.clear();
            }
            state = after(state, operation, outcome);
        }
        return Ints.toArray(slack);
    }

    ClockOperation anyTick() {
        return Iterables.filter(attempts.operations(), ClockOperation.class)
                .iterator()
                .next();
    }

    long patience() {
        long slots = Simplicity.slots(attempts.operations());
        return Math.min(LONGEST_WAIT, slots / 2 + slots % 2 + 8) * 2;
    }

    private @Nullable S after(S state, Operation operation, Outcome wanted) {
        if (operation instanceof ChainOperation) {
            return state;
        }
        return model.apply(state, operation) instanceof Answer.Exactly<S> answer
                        && answer.outcome().equals(wanted)
                ? answer.nextOr(state)
                : null;
    }
}
