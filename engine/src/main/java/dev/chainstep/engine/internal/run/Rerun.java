package dev.chainstep.engine.internal.run;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.chainstep.engine.internal.report.StepText;
import dev.chainstep.engine.internal.shrink.Shrinker;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Key;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import dev.chainstep.properties.Shortcuts;
import dev.chainstep.properties.invariant.Breach;
import dev.chainstep.properties.invariant.SecondRun;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.sut.DeclinedException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** Tries test cases on a SUT, for one failure: does this one fail in the same way? */
public final class Rerun<C extends Record, S> {
    private final Session<C, S> session;
    private Failure.Signature signature;
    private final boolean whole;
    private final Predicate<SecondRun> secondRuns;
    private boolean shallowForksOnly;

    Rerun(Session<C, S> session, Failure failure) {
        this.session = session;
        signature = failure.signature();
        whole = failure.shownBy() == Failure.ShownBy.WHOLE_OBSERVATION;
        secondRuns = property ->
                failure.shownBy() == Failure.ShownBy.SECOND_RUN && property.id().equals(failure.property());
    }

    public Model<C, S> model() {
        return session.suite.model;
    }

    public Shortcuts<C> shortcuts() {
        return session.suite.shortcuts;
    }

    public boolean isStopped() {
        return session.progress.isStopped();
    }

    /** Whether the user lets a config be changed to this one. */
    public boolean allows(C config) {
        SuiteParts<C, S> suite = session.suite;
        return !suite.fixedConfig
                && suite.pins.applyTo(config, suite.model.configType()).equals(config);
    }

    /** Makes an attempt in which the failure is expected on other keys, and goes on expecting it there if it succeeds. */
    public boolean moveFailure(Map<String, String> keys, BooleanSupplier attempt) {
        Failure.Signature before = signature;
        signature = new Failure.Signature(before.property(), keys.getOrDefault(before.kind(), before.kind()));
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
        return attempt(candidate)
                .filter(run -> run.failure() != null && run.failure().has(signature));
    }

    private Optional<Execution<C>> attempt(TestCase<C> candidate) {
        try {
            return Optional.of(session.run(candidate, RunMode.rerun(whole, shallowForksOnly), secondRuns));
        } catch (Unfit | DeclinedException e) {
            return Optional.empty();
        }
    }

    /** The run, if the whole observation shows that a step before the failing one had gone wrong unreported. */
    Optional<Execution<C>> failingEarlier(Execution<C> execution) {
        Failure seen = requireNonNull(execution.failure());
        if (seen.shownBy() != Failure.ShownBy.STEPS || isStopped()) {
            return Optional.empty();
        }
        return Optional.of(session.run(execution.testCase(), RunMode.rerun(true, false), property -> false))
                .filter(run -> run.failure() != null
                        && run.failure().shownBy() == Failure.ShownBy.WHOLE_OBSERVATION
                        && run.failure().step() < seen.step());
    }

    /** The run with ticks of one slot, if that shows that a longer one hid another failure in an earlier slot. */
    Optional<Execution<C>> failingInsideTicks(Execution<C> execution) {
        if (requireNonNull(execution.failure()).shownBy() != Failure.ShownBy.STEPS
                || isStopped()
                || execution.branch().steps().stream().noneMatch(Step::spansSeveralSlots)) {
            return Optional.empty();
        }
        return Shrinker.slotBySlot(execution.testCase())
                .flatMap(this::attempt)
                .filter(run -> run.failure() != null
                        && !run.failure().has(signature)
                        && run.failure().shownBy() == Failure.ShownBy.STEPS
                        && run.branch().tip().timeAfter()
                                < execution.branch().tip().timeAfter());
    }

    /** What the model alone says of a test case, and of these keys in its last step. */
    public Forecast forecast(TestCase<C> testCase, List<Key> watched) {
        return Forecast.of(model(), session.view, testCase, watched);
    }

    /** Reruns a failing case. If its forks are within the window, so must those of every later candidate be. */
    boolean repeats(TestCase<C> testCase) {
        boolean repeated = failing(testCase).isPresent();
        shallowForksOnly = repeated && !session.suite.deepForks() && !session.current().hadDeepFork;
        return repeated || isStopped();
    }

    /** C1 or C2, if the SUT is right on the winning branch alone and so must have gone wrong in a chain action. */
    Optional<Breach> blameOnChain(Execution<C> execution) {
        Failure failure = requireNonNull(execution.failure());
        List<ChainOperation> chain = Lists.newArrayList(Iterables.filter(execution.operations(), ChainOperation.class));
        if (chain.isEmpty()
                || !"model".equals(failure.reference())
                || failure.differences().isEmpty()
                || isStopped()) {
            return Optional.empty();
        }
        List<Operation> plain =
                execution.branch().steps().stream().map(Step::operation).toList();
        ChainOperation last = requireNonNull(Iterables.getLast(chain));
        SecondRun property = ChainProperties.of(last);
        return failing(execution.testCase().withOperations(plain)).isPresent()
                ? Optional.empty()
                : Optional.of(new Breach(
                        property.id(),
                        property.statement(),
                        "without the " + StepText.action(last) + ", the same branch does not fail this way."));
    }
}
