package dev.chainstep.engine.internal.shrink;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.engine.internal.run.Execution;
import dev.chainstep.engine.internal.run.Forecast;
import dev.chainstep.engine.internal.run.Rerun;
import dev.chainstep.engine.internal.run.TestCase;
import dev.chainstep.model.Key;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.properties.invariant.Branch;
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

    final Rerun<C, S> rerun;
    private final Consumer<Execution<C>> onImprovement;
    private final Set<TestCase<C>> tried = new HashSet<>();
    private Execution<C> best;
    private @Nullable Outline<C> outline;
    private int improvements;
    private List<Key> watched;
    private Forecast forecast;

    /** While set, the SUT gets only candidates whose last step is, to the model, like the present one: few others fail. */
    boolean choosy;

    Attempts(Rerun<C, S> rerun, Execution<C> found, Consumer<Execution<C>> onImprovement) {
        this.rerun = rerun;
        this.onImprovement = onImprovement;
        best = found;
        watched = differingKeys(found);
        forecast = rerun.forecast(found.testCase(), watched);
    }

    TestCase<C> best() {
        return best.testCase();
    }

    List<Operation> operations() {
        return best().operations();
    }

    Branch branch() {
        return best.branch();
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

    /** The model's outcome for each operation; fewer if the SUT has a say in one. */
    List<Outcome> modelOutcomes() {
        return forecast.outcomes();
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
            return Simplicity.compare(candidate.config(), candidate.operations(), best().config(), operations()) < 0
                    ? candidate
                    : best();
        });
    }

    /** Keeps the candidate if it fails in the same way and is simpler. */
    @CanIgnoreReturnValue
    boolean with(Supplier<TestCase<C>> candidate) {
        Execution<C> run = probe(candidate).orElse(null);
        if (run == null
                || Simplicity.compare(run.testCase().config(), run.operations(), best().config(), best.operations())
                        >= 0) {
            return false;
        }
        best = run;
        outline = null;
        improvements++;
        watched = differingKeys(run);
        forecast = rerun.forecast(run.testCase(), watched);
        onImprovement.accept(run);
        return true;
    }

    /** Runs a candidate that has not been run yet. One that a record's constructor refuses is no candidate. */
    Optional<Execution<C>> probe(Supplier<TestCase<C>> source) {
        endIfOver();
        TestCase<C> candidate;
        try {
            candidate = source.get();
            if (candidate.equals(best())
                    || (!candidate.config().equals(best().config()) && !rerun.allows(candidate.config()))) {
                return Optional.empty();
            }
        } catch (RuntimeException | AssertionError invalid) {
            return Optional.empty();
        }
        if (tried.size() == MOST_REMEMBERED) {
            tried.clear();
        }
        if ((choosy && !isPromising(candidate)) || !tried.add(candidate)) {
            return Optional.empty();
        }
        Optional<Execution<C>> failing = rerun.failing(candidate);
        if (failing.isPresent()) {
            // A pass that only probes may come back to offer it.
            tried.remove(candidate);
        }
        return failing;
    }

    /** What the model says of a candidate, with an eye on the keys on which the SUT now differs. */
    Forecast forecast(TestCase<C> candidate) {
        endIfOver();
        return rerun.forecast(candidate, watched);
    }

    /** Whether the model can follow the best trace to its failing step without the SUT. */
    boolean isPredictable() {
        return !operations().isEmpty() && modelOutcomes().size() == operations().size() && best().ending() == null;
    }

    private boolean isPromising(TestCase<C> candidate) {
        return !isPredictable() || forecast(candidate).endsLike(forecast);
    }

    void endIfOver() {
        if (rerun.isOver()) {
            throw new Over();
        }
    }

    private static List<Key> differingKeys(Execution<?> run) {
        return requireNonNull(run.failure()).differences().stream()
                .map(difference -> Key.of(difference.subject()))
                .toList();
    }
}
