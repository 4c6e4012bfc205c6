package dev.chainstep.engine.internal.run;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.model.Answer;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.Value;
import dev.chainstep.model.View;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.invariant.BranchWriter;
import dev.chainstep.properties.invariant.Breach;
import dev.chainstep.properties.invariant.Checker;
import dev.chainstep.properties.invariant.Fork;
import dev.chainstep.properties.invariant.SecondRun;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.report.Difference;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.sut.NoVerdictException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Judges each reply of one trace: first against the model, then by the requirements. It throws {@link Broken}. */
final class Judge<C extends Record, S> {
    static final String MODEL_STATEMENT = "After every step, the SUT's outcome and observation are the model's.";

    private final SuiteParts<C, S> suite;
    private final View<S> view;
    private final Comparison comparison;
    private final Checker checker;
    private final BranchWriter writer;

    Judge(SuiteParts<C, S> suite, View<S> view, Comparison comparison, Checker checker, BranchWriter writer) {
        this.suite = suite;
        this.view = view;
        this.comparison = comparison;
        this.checker = checker;
        this.writer = writer;
    }

    void genesis(S initial, boolean told) {
        Step genesis = writer.branch().genesis();
        conclude(
                genesis,
                suite.compare ? keyDifferences(null, initial) : List.of(),
                checker.start(genesis, told),
                Failure.ShownBy.STEPS);
    }

    /**
     * Returns the one of the model's answers that the SUT took.
     *
     * @param whole asks for the SUT's whole observation, if that is to be compared too
     */
    @CanIgnoreReturnValue
    Answer.Exactly<S> step(Step step, S before, Answer<S> allowed, @Nullable Supplier<Observation> whole) {
        Answer.Exactly<S> answer = choose(allowed, before, step);
        List<Difference> differences = suite.compare ? differences(answer, before, step) : List.of();
        List<Difference> hidden = differences.isEmpty() && whole != null ? belied(whole.get()) : List.of();
        conclude(
                step,
                Comparison.both(differences, hidden),
                checker.step(step),
                hidden.isEmpty() ? Failure.ShownBy.STEPS : Failure.ShownBy.WHOLE_OBSERVATION);
        return answer;
    }

    /** A chain action must bring back an earlier observation, which has already been compared with the model. */
    void chainStep(Step step, boolean withinWindow, @Nullable Supplier<Observation> whole) {
        ChainOperation operation = (ChainOperation) step.operation();
        Step base = writer.baseOf(operation, step.previous());
        List<Step> undone = writer.branch().between(base.position(), step.position());
        List<Difference> differences =
                Comparison.both(comparison.ofReply(Outcome.OK, null, step), comparison.ofChanged(undone, base, step));
        List<Difference> hidden = differences.isEmpty() && whole != null ? belied(whole.get()) : List.of();
        if (!differences.isEmpty() || !hidden.isEmpty()) {
            SecondRun property = ChainProperties.of(operation);
            throw new Broken(new Failure(
                    step.number(),
                    ImmutableList.of(new Breach(property.id(), property.statement(), "")),
                    ImmutableList.copyOf(Comparison.both(differences, hidden)),
                    "before",
                    hidden.isEmpty() ? Failure.ShownBy.STEPS : Failure.ShownBy.WHOLE_OBSERVATION,
                    null));
        } else if (base != step.previous()) {
            conclude(
                    step,
                    List.of(),
                    checker.fork(new Fork(base, step.previous(), withinWindow || suite.deepForks())),
                    Failure.ShownBy.STEPS);
        }
        writer.settle();
    }

    /** Compares the whole observation at the end of a trace. It cannot tell which step was wrong. */
    void end(Observation whole, int steps) {
        List<Difference> hidden = hidden(whole);
        if (!hidden.isEmpty()) {
            throw broken(steps, hidden, List.of(), Failure.ShownBy.WHOLE_OBSERVATION);
        }
    }

    private Answer.Exactly<S> choose(Answer<S> allowed, S before, Step step) {
        if (allowed instanceof Answer.Exactly<S> exactly) {
            return exactly;
        } else if (allowed instanceof Answer.Awaiting<S> awaiting) {
            Value result = step.result();
            return result == null || !step.accepted()
                    ? new Answer.Exactly<>(Outcome.OK, null, Value.of("some result"))
                    : Answer.ok(awaiting.next().apply(result));
        } else if (allowed instanceof Answer.AnyOf<S> any) {
            // If none fits, the report shows the nearest.
            return Collections.min(
                    any.allowed().stream()
                            .map(each -> choose(each, before, step))
                            .toList(),
                    Comparator.comparing(
                                    (Answer.Exactly<S> each) -> !step.outcome().matches(each.outcome()))
                            .thenComparingInt(
                                    each -> differences(each, before, step).size()));
        }
        throw new NoVerdictException("the model offers a malformed answer as one of several, for " + step.operation());
    }

    private List<Difference> differences(Answer.Exactly<S> answer, S before, Step step) {
        return Comparison.both(
                comparison.ofReply(answer.outcome(), answer.result(), step),
                keyDifferences(before, answer.nextOr(before)));
    }

    private List<Difference> keyDifferences(@Nullable S before, S after) {
        Branch branch = writer.branch();
        boolean agree = before == after
                ? branch.tip().transitions().isEmpty()
                : writer.tipChangedExactly(view.changes(before, after));
        return agree
                ? List.of()
                : comparison.ofWhole(view.observe(after).toMap(), branch.observation(), branch.support());
    }

    private List<Difference> hidden(Observation whole) {
        Branch branch = writer.branch();
        return writer.shows(whole)
                ? List.of()
                : comparison.ofWhole(branch.observation(), whole.toMap(), branch.support());
    }

    private List<Difference> belied(Observation whole) {
        List<Difference> hidden = hidden(whole);
        if (!hidden.isEmpty()) {
            writer.correctTip(whole);
        }
        return hidden;
    }

    private void conclude(Step step, List<Difference> differences, List<Breach> breaches, Failure.ShownBy shownBy) {
        if (!differences.isEmpty() || !breaches.isEmpty()) {
            throw broken(step.number(), differences, breaches, shownBy);
        }
        RuntimeException crash = checker.crash();
        if (crash != null) {
            throw new NoVerdictException(
                    "at " + step + ", " + crash.getMessage()
                            + SutDriver.describe(requireNonNull(crash.getCause()))
                                    .replaceFirst("^.*", ""),
                    crash);
        }
    }

    private Broken broken(int step, List<Difference> differences, List<Breach> breaches, Failure.ShownBy shownBy) {
        ImmutableList.Builder<Breach> broken = ImmutableList.<Breach>builder().addAll(breaches);
        if (!differences.isEmpty()) {
            broken.add(new Breach(
                    suite.modelProperty,
                    MODEL_STATEMENT,
                    shownBy == Failure.ShownBy.STEPS
                            ? ""
                            : "The SUT's whole observation shows this; the changes that it reported did not."));
        }
        return new Broken(new Failure(step, broken.build(), ImmutableList.copyOf(differences), "model", shownBy, null));
    }
}
