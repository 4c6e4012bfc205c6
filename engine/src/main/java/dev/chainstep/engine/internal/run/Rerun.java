package dev.chainstep.engine.internal.run;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Key;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import dev.chainstep.properties.Blueprint;
import dev.chainstep.properties.Shortcuts;
import dev.chainstep.properties.invariant.Check.Breach;
import dev.chainstep.properties.invariant.SecondRun;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.sut.DeclinedException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Tries test cases on a SUT, for one failure: does this one fail in the same way? */
public final class Rerun<C extends Record, S> {
    private final Session<C, S> session;
    private final Deadline deadline;
    private final Blueprint<C, S> suite;
    private final Consumer<Execution<C>> onOtherFailure;
    private final RunMode.Source source;
    private final RunMode.Scrutiny scrutiny;
    private final Predicate<SecondRun> secondRuns;
    private Failure.Signature signature;
    private int tries = 1;
    private @Nullable Duration stepTime;

    /** {@code onOtherFailure} gets the candidates that fail in another way. */
    public Rerun(Session<C, S> session, Execution<C> found, Deadline deadline, Consumer<Execution<C>> onOtherFailure) {
        this.session = session;
        this.deadline = deadline;
        this.onOtherFailure = onOtherFailure;
        suite = session.suite();
        // If its forks are within the window, so must those of every candidate be.
        source = found.hasDeepFork() || suite.hasDeepForks() ? RunMode.Source.RERUN : RunMode.Source.SHALLOW_RERUN;
        Failure failure = requireNonNull(found.failure());
        signature = failure.signature();
        scrutiny = failure.shownBy() == Failure.ShownBy.WHOLE_OBSERVATION
                ? RunMode.Scrutiny.WHOLE_ALWAYS
                : RunMode.Scrutiny.CHANGES;
        secondRuns = property ->
                failure.shownBy() == Failure.ShownBy.SECOND_RUN && property.id().equals(failure.property());
    }

    public Model<C, S> model() {
        return suite.model();
    }

    public Shortcuts<C> shortcuts() {
        return suite.shortcuts();
    }

    public boolean isOver() {
        return deadline.isPast();
    }

    /** From now on, a candidate counts as passing only if it passes this many times. */
    public void persist(int times) {
        tries = times;
    }

    /** Whether the user lets a config be changed to this one. */
    public boolean allows(C config) {
        return !suite.configs().fixed()
                && suite.configs().pins().applyTo(config, model().configType()).equals(config);
    }

    /** Makes an attempt in which the failure is expected on other keys, and goes on expecting it there if it succeeds. */
    public boolean moveFailure(Map<String, String> keys, BooleanSupplier attempt) {
        Failure.Signature before = signature;
        signature = new Failure.Signature(
                before.property(), keys.getOrDefault(before.kind(), before.kind()), before.place());
        boolean moved = false;
        try {
            moved = attempt.getAsBoolean();
            return moved;
        } finally {
            signature = moved ? signature : before;
        }
    }

    /** The run, if it fails with the same signature. */
    public Optional<Execution<C>> failing(TestCase<C> candidate) {
        Optional<Execution<C>> alike = failingOnce(candidate);
        for (int left = tries - 1; left > 0 && alike.isEmpty(); left--) {
            alike = failingOnce(candidate);
        }
        return alike;
    }

    private Optional<Execution<C>> failingOnce(TestCase<C> candidate) {
        Optional<Execution<C>> run = failingAnyhow(candidate, scrutiny);
        Optional<Execution<C>> alike = run.filter(this::failsAlike);
        if (alike.isEmpty()) {
            run.ifPresent(onOtherFailure);
        }
        return alike;
    }

    public boolean failsAlike(Execution<C> run) {
        return run.failure() != null && run.failure().has(signature);
    }

    /** The run, if it fails in any way. */
    public Optional<Execution<C>> failingAnyhow(TestCase<C> candidate, RunMode.Scrutiny looking) {
        if (isOver()) {
            return Optional.empty();
        }
        long began = System.nanoTime();
        // Steps that are sent ahead cannot be called back, so that is done only where the whole trace has time.
        boolean hasTime = stepTime != null
                && stepTime.multipliedBy(2L * candidate.operations().size()).compareTo(deadline.left()) < 0;
        try {
            Execution<C> run = session.run(
                    candidate.config(),
                    new RunMode(source, looking, 1, secondRuns),
                    deadline::isPast,
                    lockstep -> lockstep.replay(candidate, !hasTime));
            stepTime = Duration.ofNanos(
                    (System.nanoTime() - began) / Math.max(1, run.operations().size()));
            return Optional.of(run).filter(any -> run.failure() != null);
        } catch (DeclinedException e) {
            return Optional.empty();
        } catch (RuntimeException e) {
            // A simpler argument, such as an empty text, may be one that the model's author never thought of.
            if (forecast(candidate, List.of()).equals(Forecast.MODEL_THROWS)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** What the model alone says of a test case, and of these keys in its last step. */
    public Forecast forecast(TestCase<C> testCase, List<Key> watched) {
        try {
            return Forecast.of(model(), testCase, watched);
        } catch (RuntimeException e) {
            return Forecast.MODEL_THROWS;
        }
    }

    public boolean repeats(TestCase<C> testCase) {
        return failingOnce(testCase).isPresent();
    }

    /** C1 or C2, if the SUT is right on the winning branch alone and so must have gone wrong in a chain action. */
    public Optional<Breach> blameOnChain(Execution<C> execution) {
        Failure failure = requireNonNull(execution.failure());
        ChainOperation last = Iterables.getLast(Iterables.filter(execution.operations(), ChainOperation.class), null);
        if (last == null || !failure.reference().equals("model") || isOver()) {
            return Optional.empty();
        }
        List<Operation> plain =
                execution.branch().steps().stream().map(Step::operation).toList();
        return failing(execution.testCase().withOperations(plain)).isPresent()
                ? Optional.empty()
                : Optional.of(ChainOracle.breach(
                        last, "without the " + Operation.nameOf(last) + ", the same branch does not fail this way."));
    }
}
