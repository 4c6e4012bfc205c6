package dev.chainstep.engine.internal.shrink;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.engine.internal.run.Execution;
import dev.chainstep.engine.internal.run.Forecast;
import dev.chainstep.engine.internal.run.Rerun;
import dev.chainstep.engine.internal.run.TestCase;
import dev.chainstep.model.Key;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.properties.invariant.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The best failing trace so far, and the way to try for a better one. */
final class Attempts<C extends Record, S> {
    private static final int MOST_REMEMBERED = 20_000;

    /** Time is up, or the user stopped the run. */
    static final class Over extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Over() {
            super(null, null, false, false);
        }
    }

    /**
     * A trace that fails, or in a rehearsal one that the model expects to.
     *
     * @param sent its operations, and those of its scenario
     * @param outcomes of those that got one
     * @param watched the keys on which the SUT differs
     */
    private record Standing<C extends Record>(
            TestCase<C> testCase, List<Operation> sent, List<Outcome> outcomes, List<Key> watched, Forecast forecast) {}

    /** The traces that passes have gone through on the model's word alone, each simpler than the last. */
    private record Rehearsal<C extends Record>(int tail, List<TestCase<C>> traces) {}

    final Rerun<C, S> rerun;
    private final Consumer<Execution<C>> onImprovement;
    private final Set<TestCase<C>> tried = new HashSet<>();
    private Standing<C> best;
    private @Nullable Outline<C> outline;
    private @Nullable Rehearsal<C> rehearsal;
    private int improvements;
    private boolean choosy;

    Attempts(Rerun<C, S> rerun, Execution<C> found, Consumer<Execution<C>> onImprovement) {
        this.rerun = rerun;
        this.onImprovement = onImprovement;
        best = standingOf(found);
    }

    TestCase<C> best() {
        return best.testCase;
    }

    List<Operation> operations() {
        return best().operations();
    }

    /** A step in which the SUT threw counts as accepted. */
    boolean wasAccepted(int step) {
        return step >= best.outcomes.size() || best.outcomes.get(step).isOk();
    }

    /** The model's outcome for each operation; fewer if the SUT has a say in one. */
    List<Outcome> modelOutcomes() {
        return best.forecast.outcomes();
    }

    boolean isRehearsing() {
        return rehearsal != null;
    }

    int improvements() {
        return improvements;
    }

    Outline<C> outline() {
        if (outline == null) {
            outline = new Outline<>(best(), rerun.allows(best().config()));
        }
        return outline;
    }

    /** Runs passes that send the SUT only candidates that end, to the model, as the best does: few others fail. */
    void choosily(Runnable passes) {
        choosy = isPredictable();
        passes.run();
        choosy = false;
    }

    /**
     * Runs passes on the model alone, which takes a candidate if it ends as the best does, in the same {@code tail}
     * steps. Then the SUT gets where they ended; if that passes, up to {@code retreats} traces ever earlier on their way.
     */
    @CanIgnoreReturnValue
    boolean rehearse(int tail, int retreats, Runnable passes) {
        if (!isPredictable()) {
            return false;
        }
        Standing<C> real = best;
        List<TestCase<C>> traces = new ArrayList<>();
        rehearsal = new Rehearsal<>(tail, traces);
        passes.run();
        rehearsal = null;
        stand(real);
        for (int count = traces.size(), left = retreats; count > 0 && left >= 0; count /= 2, left--) {
            TestCase<C> trace = traces.get(count - 1);
            if (with(() -> trace)) {
                return true;
            }
        }
        return false;
    }

    @CanIgnoreReturnValue
    boolean withOperations(Supplier<List<Operation>> operations) {
        return with(() -> best().withOperations(operations.get()));
    }

    /** Tries a change to any sites of the best trace, as {@link Site#edited} makes it. */
    @CanIgnoreReturnValue
    boolean withEdit(Function<Site, Object> change) {
        return withSimpler(() -> outline().edited(change));
    }

    /** Like {@link #with}, but it spends no run on a candidate that is no simpler as it stands. */
    boolean withSimpler(Supplier<TestCase<C>> source) {
        return with(() -> {
            TestCase<C> candidate = source.get();
            return !tried.contains(candidate) && isSimpler(candidate) ? candidate : best();
        });
    }

    /** Keeps the candidate if it fails in the same way and is simpler. */
    @CanIgnoreReturnValue
    boolean with(Supplier<TestCase<C>> source) {
        Rehearsal<C> now = rehearsal;
        if (now != null) {
            return admitted(source).filter(candidate -> expect(candidate, now)).isPresent();
        }
        Execution<C> run = probe(source).orElse(null);
        if (run == null
                || Simplicity.compare(run.testCase().config(), run.operations(), best().config(), best.sent) >= 0) {
            return false;
        }
        stand(standingOf(run));
        improvements++;
        onImprovement.accept(run);
        return true;
    }

    /** Runs a candidate that has not been run yet. */
    Optional<Execution<C>> probe(Supplier<TestCase<C>> source) {
        if (tried.size() == MOST_REMEMBERED) {
            tried.clear();
        }
        return admitted(source)
                .filter(candidate -> rehearsal == null
                        && (!choosy || rerun.forecast(candidate, best.watched).endsLike(best.forecast)))
                .flatMap(candidate -> {
                    Optional<Execution<C>> failing = rerun.failing(candidate);
                    if (failing.isEmpty()) {
                        tried.add(candidate);
                    }
                    return failing;
                });
    }

    void endIfOver() {
        if (rerun.isOver()) {
            throw new Over();
        }
    }

    /** One that a constructor refuses is no candidate, nor one that is known to pass. */
    private Optional<TestCase<C>> admitted(Supplier<TestCase<C>> source) {
        endIfOver();
        try {
            return Optional.of(source.get())
                    .filter(candidate -> !candidate.equals(best()) && !tried.contains(candidate))
                    .filter(candidate ->
                            candidate.config().equals(best().config()) || rerun.allows(candidate.config()));
        } catch (RuntimeException | AssertionError invalid) {
            return Optional.empty();
        }
    }

    private boolean expect(TestCase<C> candidate, Rehearsal<C> now) {
        if (!last(candidate.operations(), now.tail).equals(last(operations(), now.tail)) || !isSimpler(candidate)) {
            return false;
        }
        Forecast forecast = rerun.forecast(candidate, best.watched);
        boolean alike = forecast.endsLike(best.forecast)
                && last(forecast.outcomes(), now.tail).equals(last(modelOutcomes(), now.tail));
        if (alike) {
            stand(new Standing<>(candidate, candidate.operations(), forecast.outcomes(), best.watched, forecast));
            now.traces.add(candidate);
        }
        return alike;
    }

    private boolean isSimpler(TestCase<C> candidate) {
        return Simplicity.compare(candidate.config(), candidate.operations(), best().config(), operations()) < 0;
    }

    /** Whether the model can follow the best trace to its failing step without the SUT. */
    private boolean isPredictable() {
        return !operations().isEmpty() && modelOutcomes().size() == operations().size() && best().ending() == null;
    }

    private void stand(Standing<C> next) {
        best = next;
        outline = null;
    }

    private Standing<C> standingOf(Execution<C> run) {
        List<Key> watched = requireNonNull(run.failure()).differences().stream()
                .map(difference -> Key.of(difference.subject()))
                .toList();
        return new Standing<>(
                run.testCase(),
                run.operations(),
                Lists.transform(run.branch().history(), Step::outcome),
                watched,
                rerun.forecast(run.testCase(), watched));
    }

    private static <T> List<T> last(List<T> items, int count) {
        return items.subList(Math.max(0, items.size() - count), items.size());
    }
}
