package dev.chainstep.engine.internal.run;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.engine.internal.report.ReportFiles;
import dev.chainstep.model.Operation;
import dev.chainstep.properties.Lockstep;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.invariant.Breach;
import dev.chainstep.properties.report.Coverage;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.SystemResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.lifecycle.Lifespan;
import net.jqwik.api.lifecycle.Store;
import net.jqwik.api.state.ActionChain;
import net.jqwik.api.state.Transformer;
import net.jqwik.api.statistics.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * One trace as a jqwik chain. To jqwik it is unshrinkable, because jqwik's shrinker cannot tell two failures apart and
 * redraws every step after a change; {@link #run()} shrinks the operations instead.
 */
public final class LockstepChain<C extends Record, S> implements ActionChain<Lockstep<S>> {
    /** What the chains of one property share: the SUT, and the count of what they covered. */
    private static final class Shared<C extends Record, S> implements Store.CloseOnReset {
        final RunOptions options;
        final Session<C, S> session;
        final TraceGenerator<C, S> generator;
        final Coverage coverage = new Coverage();

        Shared(SuiteParts<C, S> suite, RunOptions options) {
            this.options = options;
            session = new Session<>(suite);
            session.insideJqwik = true;
            generator = new TraceGenerator<>(session, options.longestTrace());
        }

        void demandMeaning() {
            SystemResult result = Results.of(session.suite, options, coverage, session.gaps(), List.of(), null, true);
            if (!result.passed()) {
                throw new AssertionError(result.toString());
            }
        }

        @Override
        public void close() {
            session.close();
        }
    }

    private record Invariant<S>(String label, Consumer<Lockstep<S>> check) {}

    private final Shared<C, S> shared;
    private final long seed;
    private final List<Invariant<S>> invariants = new ArrayList<>();
    private final List<Consumer<? super Lockstep<S>>> peekers = new ArrayList<>();
    private RunningState running = RunningState.NOT_RUN;
    private List<Operation> operations = List.of();
    private @Nullable Lockstep<S> last;

    private LockstepChain(Shared<C, S> shared, long seed) {
        this.shared = shared;
        this.seed = seed;
    }

    public static <C extends Record, S> Arbitrary<ActionChain<Lockstep<S>>> arbitrary(
            SuiteParts<C, S> suite, RunOptions options) {
        Object identity = new Object();
        return Arbitraries.fromGenerator(random -> {
            Shared<C, S> shared = Store.getOrCreate(identity, Lifespan.PROPERTY, () -> new Shared<>(suite, options))
                    .get();
            long seed = random.nextLong();
            return Shrinkable.<ActionChain<Lockstep<S>>>supplyUnshrinkable(() -> new LockstepChain<>(shared, seed));
        });
    }

    @Override
    public Lockstep<S> run() {
        Session<C, S> session = shared.session;
        running = RunningState.RUNNING;
        if (shared.coverage.traces() == 0) {
            // The one hook that jqwik runs after a property's last try without an annotation on the test.
            Statistics.label(session.suite.model.name()).coverage(unused -> shared.demandMeaning());
        }
        session.afterStep = peekers.isEmpty() && invariants.isEmpty()
                ? null
                : lockstep -> {
                    peekers.forEach(peeker -> peeker.accept(lockstep));
                    checkInvariants(lockstep);
                };
        try {
            // The number picks the samples and the scenario. It comes from the seed, so that a rerun gets the same.
            Execution<C> execution = shared.generator.generate(seed, seed >>> 33, shared.coverage);
            operations = execution.operations();
            last = session.current();
            Statistics.label(session.suite.model.name()).collect(operations.isEmpty() ? "empty traces" : "traces");
            if (execution.failure() == null) {
                running = RunningState.SUCCEEDED;
                return last;
            }
            session.afterStep = invariants.isEmpty() ? null : this::checkInvariants;
            Finding finding = Investigation.ofSearch(session.suite, shared.options.withSeed(seed))
                    .on(session, execution, "jqwik try " + shared.coverage.traces(), shared.coverage.steps());
            operations = requireNonNull(finding.evidence()).operations();
            RunOptions options = shared.options.withSeed(seed);
            SystemResult result =
                    Results.of(session.suite, options, shared.coverage, session.gaps(), List.of(finding), null, true);
            throw new AssertionError(
                    "\n" + finding.text() + ReportFiles.pageOf(session.suite.narrator, result, options));
        } finally {
            running = running == RunningState.RUNNING ? RunningState.FAILED : running;
        }
    }

    private void checkInvariants(Lockstep<S> lockstep) {
        for (Invariant<S> invariant : invariants) {
            try {
                invariant.check.accept(lockstep);
            } catch (AssertionError | RuntimeException e) {
                Breach breach = new Breach(
                        invariant.label,
                        "The chain's own invariant holds. A replay checks only the suite's requirements.",
                        String.valueOf(e.getMessage()).strip());
                throw new Broken(
                        Failure.of(lockstep.observed().branch().history().size(), breach, Failure.ShownBy.STEPS));
            }
        }
    }

    @Override
    public List<String> transformations() {
        return operations.stream().map(Object::toString).toList();
    }

    @Override
    public List<Transformer<Lockstep<S>>> transformers() {
        return operations.stream()
                .map(operation ->
                        Transformer.<Lockstep<S>>mutate(operation.toString(), lockstep -> lockstep.perform(operation)))
                .toList();
    }

    @Override
    @CanIgnoreReturnValue
    public ActionChain<Lockstep<S>> withInvariant(@Nullable String label, Consumer<Lockstep<S>> invariant) {
        invariants.add(
                new Invariant<>(Objects.requireNonNullElse(label, "invariant-" + (invariants.size() + 1)), invariant));
        return this;
    }

    @Override
    @CanIgnoreReturnValue
    public ActionChain<Lockstep<S>> peek(Consumer<? super Lockstep<S>> peeker) {
        peekers.add(peeker);
        return this;
    }

    @Override
    public Optional<Lockstep<S>> finalState() {
        return Optional.ofNullable(last);
    }

    @Override
    public RunningState running() {
        return running;
    }

    @Override
    public String toString() {
        return "a trace of " + shared.session.suite.model.name() + " from seed " + seed;
    }

    /** jqwik remakes a sample to report it, and prints it twice unless the two are equal. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LockstepChain<?, ?> that && shared == that.shared && seed == that.seed;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(seed);
    }
}
