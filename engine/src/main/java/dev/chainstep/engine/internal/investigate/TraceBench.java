package dev.chainstep.engine.internal.investigate;

import static java.util.Objects.requireNonNull;

import dev.chainstep.engine.internal.run.Deadline;
import dev.chainstep.engine.internal.run.Execution;
import dev.chainstep.engine.internal.run.Rerun;
import dev.chainstep.engine.internal.run.RunMode;
import dev.chainstep.engine.internal.run.Session;
import dev.chainstep.engine.internal.run.TestCase;
import dev.chainstep.engine.internal.shrink.Shrinker;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.report.Failure;
import java.util.Optional;
import java.util.function.Consumer;

/** Repeats and shrinks a failing trace on one session. */
final class TraceBench<C extends Record, S> implements Reproducer.Bench<Execution<C>> {
    private final Session<C, S> session;
    private final Consumer<Execution<C>> onOtherFailure;
    private final Deadline deadline;
    private final boolean looksInsideTicks;
    private Rerun<C, S> rerun;
    private Execution<C> best;

    TraceBench(
            Session<C, S> session,
            Execution<C> found,
            Deadline deadline,
            Consumer<Execution<C>> onOtherFailure,
            boolean looksInsideTicks) {
        this.session = session;
        this.deadline = deadline;
        this.onOtherFailure = onOtherFailure;
        this.looksInsideTicks = looksInsideTicks;
        rerun = new Rerun<>(session, found, deadline, onOtherFailure);
        best = found;
    }

    @Override
    public boolean repeats(Execution<C> run) {
        return rerun.repeats(run.testCase());
    }

    @Override
    public boolean shrink(Execution<C> found, Consumer<Execution<C>> onSmaller) {
        best = found;
        Consumer<Execution<C>> improve = onSmaller.andThen(smaller -> best = smaller);
        boolean finished = Shrinker.shrink(rerun, found, improve);
        // Asked of the shrunk trace, because a whole observation at every step of a long one is slow.
        Optional<Execution<C>> earlier =
                failingUnreported().or(() -> finished && looksInsideTicks ? failingInsideTicks() : Optional.empty());
        if (earlier.isEmpty()) {
            return finished;
        }
        onOtherFailure.accept(best);
        improve.accept(earlier.get());
        rerun = new Rerun<>(session, best, deadline, onOtherFailure);
        return finished && Shrinker.shrink(rerun, best, improve);
    }

    @Override
    public void persist(int tries) {
        rerun.persist(tries);
    }

    @Override
    public Execution<C> explain(Execution<C> smallest) {
        return rerun.blameOnChain(smallest)
                .map(breach ->
                        smallest.withFailure(requireNonNull(smallest.failure()).alsoBreaking(breach)))
                .orElse(smallest);
    }

    /** The run, if the whole observation shows that a step before the failing one had gone wrong unreported. */
    private Optional<Execution<C>> failingUnreported() {
        return again(
                        Optional.of(best.testCase())
                                .filter(any -> best.operations().size() > 1),
                        RunMode.Scrutiny.WHOLE_ALWAYS,
                        Failure.ShownBy.WHOLE_OBSERVATION)
                .filter(run -> run.operations().size() < best.operations().size());
    }

    /** The run with ticks of one slot, if that shows that a longer one hid another failure in an earlier slot. */
    private Optional<Execution<C>> failingInsideTicks() {
        boolean hasLongTick = best.branch().steps().stream().anyMatch(Step::spansSeveralSlots);
        return again(
                        hasLongTick ? Shrinker.slotBySlot(best.testCase()) : Optional.empty(),
                        RunMode.Scrutiny.CHANGES,
                        Failure.ShownBy.STEPS)
                .filter(run -> !rerun.failsAlike(run)
                        && run.branch().tip().timeAfter() < best.branch().tip().timeAfter());
    }

    private Optional<Execution<C>> again(
            Optional<TestCase<C>> variant, RunMode.Scrutiny scrutiny, Failure.ShownBy wanted) {
        return variant.filter(any -> requireNonNull(best.failure()).shownBy() == Failure.ShownBy.STEPS)
                .flatMap(testCase -> rerun.failingAnyhow(testCase, scrutiny))
                .filter(run -> requireNonNull(run.failure()).shownBy() == wanted);
    }
}
