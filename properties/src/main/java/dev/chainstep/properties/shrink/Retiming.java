package dev.chainstep.properties.shrink;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Ints;
import dev.chainstep.model.Answer;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.Scalar;
import dev.chainstep.properties.engine.TestCase;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lowers numbers on which timing depends, such as a window or a period, and drops steps that others wait for. No such
 * change works alone, since every tick after it is then wrong. So the ticks are chosen anew: each step waits just until
 * the model answers it as before, and one step at a time is also tried a little later.
 */
final class Retiming<C extends Record, S> {
    private static final int MOST_STEPS = 40;
    private static final int LONGEST_WAIT = 120;
    private static final int[] DELAYS = {1, 2, 3, 5};

    private record Planned(Operation operation, Outcome outcome) {}

    private final Attempts<C, S> attempts;
    private final Model<C, S> model;

    Retiming(Attempts<C, S> attempts) {
        this.attempts = attempts;
        model = attempts.rerun.model();
    }

    void simplify() {
        while (applies()
                && (lowerArguments()
                        || lowerConfig()
                        || tryWithDelays(attempts.best().config(), plan())
                        || dropSteps()
                        || lowerWithOtherWaits())) {}
    }

    /** Tries a change to each step, by its position, with the ticks chosen anew. */
    boolean tryRewritten(C config, IntFunction<List<Operation>> replacement) {
        if (!applies()) {
            return false;
        }
        List<Planned> plan = plan(replacement);
        return plan.size() < plan().size() && tryWithDelays(config, plan);
    }

    private boolean applies() {
        List<Operation> operations = attempts.operations();
        return operations.size() <= MOST_STEPS
                && attempts.best().ending() == null
                && attempts.modelOutcomes().size() == operations.size()
                && operations.stream().anyMatch(ClockOperation.class::isInstance)
                && operations.stream().noneMatch(ChainOperation.Rollback.class::isInstance);
    }

    private boolean lowerConfig() {
        return withLowerConfig(this::tryWithDelays);
    }

    private boolean lowerArguments() {
        return withLowerArgument((config, plan) -> tryPlan(config, plan, -1, 0));
    }

    /** A step that comes later than it could has waited for something, whose time a lower number may move anywhere. */
    private boolean lowerWithOtherWaits() {
        int[] slack = slack();
        int longest = Math.min(LONGEST_WAIT, IntStream.of(slack).sum());
        BiPredicate<C, List<Planned>> withAnyWait = (config, plan) -> IntStream.rangeClosed(1, longest)
                .anyMatch(delay -> IntStream.range(0, slack.length)
                        .anyMatch(i -> slack[i] > 0 && tryPlan(config, plan, i, delay)));
        return longest > 0 && (withLowerArgument(withAnyWait) || withLowerConfig(withAnyWait));
    }

    /** For each step of the plan, for how many slots before it the model would have given it the same answer. */
    private int[] slack() {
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

    private boolean withLowerConfig(BiPredicate<C, List<Planned>> attempt) {
        List<Planned> plan = plan();
        return lowered(attempts.best().config())
                .map(model.configType()::cast)
                .anyMatch(config -> attempt.test(config, plan));
    }

    private boolean withLowerArgument(BiPredicate<C, List<Planned>> attempt) {
        List<Planned> plan = plan();
        return IntStream.range(0, plan.size())
                .anyMatch(i -> lowered(plan.get(i).operation).anyMatch(operation -> {
                    List<Planned> changed = new ArrayList<>(plan);
                    changed.set(i, new Planned((Operation) operation, plan.get(i).outcome));
                    return attempt.test(attempts.best().config(), changed);
                }));
    }

    private boolean dropSteps() {
        List<Planned> plan = plan();
        return IntStream.range(0, plan.size()).anyMatch(i -> {
            List<Planned> shorter = new ArrayList<>(plan);
            shorter.remove(i);
            return tryPlan(attempts.best().config(), shorter, -1, 0);
        });
    }

    /** Copies of a record, each with one of its own numbers lower. */
    private static Stream<Object> lowered(Object root) {
        List<Object> copies = new ArrayList<>();
        for (Site site : Site.in(root)) {
            Site parent = site.parent();
            if (Numbers.isQuantity(site.value())
                    && parent != null
                    && (parent.parent() == null
                            || (parent.value() instanceof Scalar
                                    && parent.parent().parent() == null))) {
                BigInteger now = requireNonNull(Numbers.valueOf(site.value()));
                Stream.concat(
                                LongStream.range(0, 4).mapToObj(BigInteger::valueOf),
                                Stream.of(now.shiftRight(1), now.subtract(BigInteger.ONE)))
                        .filter(lower -> lower.signum() >= 0
                                && lower.compareTo(now) < 0
                                && lower.intValue() <= LONGEST_WAIT
                                && lower.bitLength() < Byte.SIZE)
                        .distinct()
                        .forEach(lower -> io.vavr.control.Try.of(() -> site.rootWith(Numbers.like(site.value(), lower)))
                                .forEach(copies::add));
            }
        }
        return copies.stream();
    }

    private List<Planned> plan() {
        return plan(i -> List.of(attempts.operations().get(i)));
    }

    private List<Planned> plan(IntFunction<List<Operation>> replacement) {
        return Edits.where(attempts.operations(), operation -> !(operation instanceof ClockOperation)).stream()
                .flatMap(i -> replacement.apply(i).stream()
                        .map(operation ->
                                new Planned(operation, attempts.modelOutcomes().get(i))))
                .toList();
    }

    private boolean tryWithDelays(C config, List<Planned> plan) {
        return tryPlan(config, plan, -1, 0)
                || IntStream.of(DELAYS)
                        .anyMatch(delay -> IntStream.range(0, plan.size())
                                .anyMatch(i -> tryPlan(config, plan, plan.size() - 1 - i, delay)));
    }

    private boolean tryPlan(C config, List<Planned> plan, int delayed, int delay) {
        List<Operation> best = attempts.operations();
        ClockOperation tick = (ClockOperation)
                best.get(Edits.where(best, ClockOperation.class::isInstance).get(0));
        long patience = Math.min(LONGEST_WAIT, Size.slots(best) / 2 + Size.slots(best) % 2 + 8) * 2;
        List<Operation> timed = schedule(config, plan, delayed, delay, tick, patience);
        if (timed == null || timed.size() > best.size()) {
            return false;
        } else if (!(best.get(best.size() - 1) instanceof ClockOperation)) {
            return attempts.with(() -> new TestCase<>(config, timed, null));
        }
        // The failure comes in some later slot. Single slots find it, and are then merged.
        List<Operation> probing = new ArrayList<>(timed);
        probing.addAll(Collections.nCopies((int) Math.max(1, patience - Size.slots(timed)), tick.withElapsed(1)));
        int slots = attempts.probe(() -> new TestCase<>(config, probing, null))
                .map(run -> run.operations().size() - timed.size())
                .orElse(0);
        return slots > 0
                && (endWith(config, timed, tick.withElapsed(slots))
                        || (slots > 1 && endWith(config, timed, tick.withElapsed(slots - 1), tick.withElapsed(1))));
    }

    private boolean endWith(C config, List<Operation> timed, Operation... ticks) {
        return attempts.with(() -> new TestCase<>(
                config,
                ImmutableList.<Operation>builder().addAll(timed).add(ticks).build(),
                null));
    }

    /** Null if some step never gets its answer. */
    private @Nullable List<Operation> schedule(
            C config, List<Planned> plan, int delayed, int delay, ClockOperation tick, long patience) {
        List<Operation> timed = new ArrayList<>();
        Operation slot = tick.withElapsed(1);
        S state = model.initial(config);
        long left = patience;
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
