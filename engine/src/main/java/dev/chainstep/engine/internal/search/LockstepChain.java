package dev.chainstep.engine.internal.search;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.engine.internal.investigate.Investigation;
import dev.chainstep.engine.internal.investigate.Results;
import dev.chainstep.engine.internal.investigate.TraceReproducer;
import dev.chainstep.engine.internal.report.Verdicts;
import dev.chainstep.engine.internal.run.Broken;
import dev.chainstep.engine.internal.run.Execution;
import dev.chainstep.engine.internal.run.LockstepRun;
import dev.chainstep.engine.internal.run.Session;
import dev.chainstep.model.Operation;
import dev.chainstep.properties.Blueprint;
import dev.chainstep.properties.Lockstep;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.invariant.Check.Breach;
import dev.chainstep.properties.report.Coverage;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.sut.NoVerdictException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.domains.DomainContext;
import net.jqwik.api.lifecycle.Lifespan;
import net.jqwik.api.lifecycle.Store;
import net.jqwik.api.state.ActionChain;
import net.jqwik.api.state.Transformer;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsCollector;
import net.jqwik.engine.execution.lifecycle.CurrentDomainContext;
import net.jqwik.engine.execution.lifecycle.CurrentTestDescriptor;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestDescriptor;

/**
 * One trace as a jqwik chain. To jqwik it is unshrinkable, because jqwik's shrinker cannot tell two failures apart and
 * redraws every step after a change; {@link #run()} shrinks the operations instead.
 */
public final class LockstepChain<C extends Record, S> implements ActionChain<Lockstep<S>> {
    /** What the chains of one property share: the SUT, and the count of what they covered. */
    private static final class Shared<C extends Record, S> implements Store.CloseOnReset {
        final Blueprint<C, S> suite;
        final RunOptions options;
        final Session<C, S> session;
        final TraceRunner<C, S> runner;
        final Coverage coverage = new Coverage();
        long generated;

        /** The chain that runs now. */
        @Nullable
        LockstepChain<C, S> chain;

        Shared(Blueprint<C, S> suite, RunOptions options) {
            this.suite = suite;
            this.options = options;
            session =
                    Session.of(suite, options, lockstep -> requireNonNull(chain).attachTo(lockstep));
            runner = new TraceRunner<>(session, Strategy.of(suite, options).apply(session));
        }

        /** Arbitraries and statistics need the property's context, which jqwik keeps with its thread. */
        Optional<Execution<C>> host(Consumer<Session<C, S>> job) {
            TestDescriptor property = CurrentTestDescriptor.get();
            DomainContext domain = CurrentDomainContext.get();
            return session.watch(() -> CurrentTestDescriptor.runWithDescriptor(
                    property,
                    () -> CurrentDomainContext.runWithContext(domain, () -> {
                        job.accept(session);
                        return session;
                    })));
        }

        /** A try that failed has its own story, which this must not replace. */
        void demandMeaning() {
            if (requireNonNull(chain).running == RunningState.SUCCEEDED) {
                SystemResult result = new Results(suite, options, coverage, session.account())
                        .ofSearch(List.of(), session.tryToClose());
                if (!result.passed()) {
                    throw Verdicts.shown(new AssertionError(result.toString()));
                }
            }
        }

        @Override
        public void close() {
            NoVerdictException unused = session.tryToClose();
        }
    }

    private record Invariant<S>(String label, Consumer<Lockstep<S>> check) {}

    private final Shared<C, S> shared;
    private final long number;
    private final List<Invariant<S>> invariants = new ArrayList<>();
    private final List<Consumer<? super Lockstep<S>>> peekers = new ArrayList<>();
    private RunningState running = RunningState.NOT_RUN;
    private List<Operation> operations = List.of();
    private @Nullable Lockstep<S> last;
    private boolean shrinking;

    private LockstepChain(Shared<C, S> shared, long number) {
        this.shared = shared;
        this.number = number;
    }

    public static <C extends Record, S> Arbitrary<ActionChain<Lockstep<S>>> arbitrary(
            Blueprint<C, S> suite, RunOptions options) {

        Object identity = new Object();
        return Arbitraries.fromGenerator(random -> {
            long seed = random.nextLong();
            Shared<C, S> shared = Store.getOrCreate(
                            identity,
                            Lifespan.PROPERTY,
                            () -> new Shared<>(suite, options.withSeed(seed).withShard(1, 1)))
                    .get();
            // To rerun one try, jqwik generates those before it and does not run them.
            long number = shared.generated++;
            return Shrinkable.<ActionChain<Lockstep<S>>>supplyUnshrinkable(() -> new LockstepChain<>(shared, number));
        });
    }

    @Override
    public Lockstep<S> run() {
        running = RunningState.RUNNING;
        StatisticsCollector statistics =
                Statistics.label(shared.suite.model().name()).collect("traces");
        if (shared.chain == null) {
            // The one hook that jqwik runs after a property's last try without an annotation on the test.
            statistics.coverage(unused -> shared.demandMeaning());
        }
        shared.chain = this;
        try {
            List<Execution<C>> ran = new ArrayList<>();
            Execution<C> execution = shared.host(session -> ran.add(shared.runner.run(
                            shared.options.seed(), number, shared.coverage.traces(), shared.coverage)))
                    .orElseGet(() -> ran.get(0));
            operations = execution.operations();
            if (execution.failure() != null) {
                throw investigate(execution);
            }
            running = RunningState.SUCCEEDED;
            return requireNonNull(last);
        } finally {
            running = running == RunningState.RUNNING ? RunningState.FAILED : running;
        }
    }

    private AssertionError investigate(Execution<C> execution) {
        shrinking = true;
        RunOptions options = shared.options;
        TraceReproducer<C, S> reproducer =
                new TraceReproducer<>(shared.suite, options, shared.session.identity(), shared::host, true);
        List<Finding> findings = new Investigation<>(reproducer, options)
                .conclude(List.of(new Investigation.Lead<>(
                        execution, "jqwik try " + shared.coverage.traces(), shared.coverage.steps())));
        operations = requireNonNull(findings.get(0).evidence()).operations();
        SystemResult result =
                new Results(shared.suite, options, shared.coverage, shared.session.account()).ofSearch(findings, null);
        return Verdicts.failureOf(shared.suite.narrator(), result, options);
    }

    /** Peekers see the try, and not the reruns that shrink it. */
    private void attachTo(LockstepRun<C, S> lockstep) {
        List<Consumer<? super Lockstep<S>>> watching = shrinking ? List.of() : peekers;
        last = shrinking ? last : lockstep;
        if (!watching.isEmpty() || !invariants.isEmpty()) {
            lockstep.afterEachStep(same -> {
                watching.forEach(peeker -> peeker.accept(same));
                checkInvariants(same);
            });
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
        return "a trace of " + shared.suite.model().name() + ", number " + (number + 1) + " from seed "
                + shared.options.seed();
    }

    /** jqwik remakes a sample to report it, and prints it twice unless the two are equal. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LockstepChain<?, ?> that && shared == that.shared && number == that.number;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(number);
    }
}
