package dev.chainstep.engine.internal.shrink;

import com.google.common.collect.ImmutableList;
import dev.chainstep.engine.internal.run.TestCase;
import dev.chainstep.engine.internal.shrink.Timetable.Planned;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.Operation;
import io.vavr.control.Try;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Lowers numbers on which timing depends, such as a window or a period, and drops steps that others wait for. No such
 * change works alone, since every tick after it is then wrong. So the ticks are chosen anew: each step waits just until
 * the model answers it as before, and one step at a time is also tried a little later.
 */
final class Retiming<C extends Record, S> {
    private static final int MOST_STEPS = 40;

    private static final int[] DELAYS = {1, 2, 3, 5};

    private final Attempts<C, S> attempts;
    private final Timetable<C, S> timetable;

    Retiming(Attempts<C, S> attempts) {
        this.attempts = attempts;
        timetable = new Timetable<>(attempts);
    }

    void simplify() {
        while (applies()
                && (lowerArguments()
                        || lowerConfig()
                        || tryWithDelays(attempts.best().config(), plan())
                        || dropSteps())) {}
    }

    /** Many replays for a rare gain. */
    void tryOtherWaits() {
        while (applies() && (waitTogether() || lowerWithOtherWaits())) {
            simplify();
        }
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
        int[] slack = timetable.slack();
        int longest = Math.min(Timetable.LONGEST_WAIT, IntStream.of(slack).sum());
        BiPredicate<C, List<Planned>> withAnyWait = (config, plan) -> IntStream.rangeClosed(1, longest)
                .anyMatch(delay -> IntStream.range(0, slack.length)
                        .anyMatch(i -> slack[i] > 0 && tryPlan(config, plan, i, delay)));
        return longest > 0 && (withLowerArgument(withAnyWait) || withLowerConfig(withAnyWait));
    }

    /** Moves a step to before an earlier wait, so that the step that waits for it needs no tick of its own. */
    private boolean waitTogether() {
        List<Planned> plan = plan();
        C config = attempts.best().config();
        int waits = timetable.waitsIn(config, plan);
        for (int from = 1; from < plan.size(); from++) {
            for (int to = 0; to < from; to++) {
                List<Planned> moved = new ArrayList<>(plan);
                moved.add(to, moved.remove(from));
                if (timetable.waitsIn(config, moved) < waits) {
                    if (tryWithDelays(config, moved)) {
                        return true;
                    }
                    break;
                }
            }
        }
        return false;
    }

    private boolean withLowerConfig(BiPredicate<C, List<Planned>> attempt) {
        List<Planned> plan = plan();
        return lowered(attempts.best().config())
                .map(attempts.rerun.model().configType()::cast)
                .anyMatch(config -> attempt.test(config, plan));
    }

    private boolean withLowerArgument(BiPredicate<C, List<Planned>> attempt) {
        List<Planned> plan = plan();
        return IntStream.range(0, plan.size())
                .anyMatch(i -> lowered(plan.get(i).operation()).anyMatch(operation -> {
                    List<Planned> changed = new ArrayList<>(plan);
                    changed.set(
                            i, new Planned((Operation) operation, plan.get(i).outcome()));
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
        Site whole = Site.of(root, 0);
        return whole.children().stream().filter(Site::isQuantity).flatMap(field -> {
            BigInteger now = field.number();
            return Stream.concat(
                            LongStream.range(0, Numbers.TINY).mapToObj(BigInteger::valueOf),
                            Stream.of(now.shiftRight(1), now.subtract(BigInteger.ONE)))
                    .filter(lower -> lower.signum() >= 0
                            && lower.compareTo(now.min(BigInteger.valueOf(Timetable.LONGEST_WAIT))) < 0)
                    .distinct()
                    .flatMap(lower -> Try.of(
                                    () -> whole.edited(site -> site == field ? site.holding(lower) : site.value))
                            .toJavaStream());
        });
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
        List<Operation> timed = timetable.schedule(config, plan, delayed, delay);
        if (timed == null || timed.size() > best.size()) {
            return false;
        } else if (!(best.get(best.size() - 1) instanceof ClockOperation)) {
            return attempts.with(() -> new TestCase<>(config, timed, null));
        }
        // The failure comes in some later slot. Single slots find it, and are then merged.
        ClockOperation tick = timetable.anyTick();
        List<Operation> probing = new ArrayList<>(timed);
        probing.addAll(Collections.nCopies(
                (int) Math.max(1, timetable.patience() - Simplicity.slots(timed)), tick.withElapsed(1)));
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
}
