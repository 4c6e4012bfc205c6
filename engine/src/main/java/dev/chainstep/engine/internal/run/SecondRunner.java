package dev.chainstep.engine.internal.run;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Iterables;
import dev.chainstep.engine.internal.partial.Unreported;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Value;
import dev.chainstep.properties.Flow;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.invariant.Check.Breach;
import dev.chainstep.properties.invariant.SecondRun;
import dev.chainstep.properties.invariant.SecondRun.Variant;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.report.Coverage;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.properties.report.Failure.Difference;
import dev.chainstep.sut.DeclinedException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Runs the variant that a {@link SecondRun} plans, and is the oracle that compares it with the first run. */
final class SecondRunner implements Variant, Oracle {
    private final SecondRun property;
    private final Branch first;
    private final Comparison comparison;
    private final BiFunction<Record, Oracle, Run> starter;
    private final BooleanSupplier stopped;

    /** For each unanswered operation, the step of the first run that it stands for. */
    private final Deque<Optional<Step>> counterparts = new ArrayDeque<>();

    private Record config;
    private String how = "of a variant";
    private @Nullable Run second;
    private int firstCompared = -1;
    private int secondCompared = -1;

    /** {@code starter} begins a run from a config, with one oracle. */
    SecondRunner(
            SecondRun property,
            Branch first,
            Comparison comparison,
            BiFunction<Record, Oracle, Run> starter,
            BooleanSupplier stopped) {
        this.property = property;
        this.first = first;
        this.comparison = comparison;
        this.starter = starter;
        this.stopped = stopped;
        config = first.config();
    }

    /** Throws {@link Broken} if the runs differ. */
    void run(TraceNotes notes) {
        try {
            try {
                property.plan().accept(first, this);
            } finally {
                catchUp();
            }
        } catch (Flow.Ended | DeclinedException | Unreported e) {
            notes.add(Coverage.Kind.UNCHECKED, property.id(), 1);
        } catch (Broken e) {
            Failure.SutError error = e.failure.error();
            Failure failure = error == null
                    ? e.failure
                    : Failure.of(0, breach("In a second run " + how + ": " + error.text()), Failure.ShownBy.SECOND_RUN);
            throw new Broken(failure.at(first.history().size(), Failure.ShownBy.SECOND_RUN));
        } finally {
            notes.sentInSecondRun(second == null ? 0 : second.branch().history().size());
        }
        notes.add(Coverage.Kind.EXERCISED, property.id(), firstCompared > 0 ? 1 : 0);
    }

    @Override
    public void configure(Record changed) {
        checkState(second == null, "%s configures its variant after it has begun", property.id());
        config = changed;
    }

    @Override
    public void describe(String difference) {
        catchUp();
        how = difference;
    }

    @Override
    public void perform(Operation operation) {
        send(operation, Optional.empty());
    }

    @Override
    public void substitute(Step step, Operation operation) {
        send(operation, Optional.of(step));
    }

    @Override
    public void expectSameAs(Step step) {
        started().catchUp();
        Objections found = new Objections();
        compare(step, List.of(), found);
        if (!found.isEmpty()) {
            throw new Broken(found.failure(0, Failure.ShownBy.SECOND_RUN, ""));
        }
    }

    @Override
    public void step(Step step, Objections found) {
        counterparts
                .remove()
                .ifPresent(expected -> compare(
                        expected, comparison.ofReply(expected.outcome(), resultOf(expected, step), step), found));
        if (step.operation() instanceof ChainOperation) {
            firstCompared = -1;
            secondCompared = -1;
        }
    }

    /** Another operation may well return something else. */
    private static @Nullable Value resultOf(Step expected, Step repeated) {
        return expected.operation() == repeated.operation() ? expected.result() : null;
    }

    private void send(Operation operation, Optional<Step> counterpart) {
        if (!first.support().takes(operation) || stopped.getAsBoolean()) {
            throw new Flow.Ended();
        }
        counterparts.add(counterpart);
        started().send(operation);
    }

    private void compare(Step step, List<Difference> ofReply, Objections found) {
        Branch variant = started().branch();
        Iterable<Step> since = Iterables.concat(
                first.between(firstCompared, step.position()),
                variant.between(secondCompared, variant.tip().position()));
        List<Difference> differences = Comparison.both(ofReply, comparison.ofChanged(since, step, variant.tip()));
        if (!differences.isEmpty()) {
            found.differ(
                    breach("A second run " + how + " differs from the first at step " + step.number() + "."),
                    "first run",
                    differences);
        }
        firstCompared = step.position();
        secondCompared = variant.tip().position();
    }

    private void catchUp() {
        if (second != null) {
            second.catchUp();
        }
    }

    private Run started() {
        if (second == null) {
            second = starter.apply(config, this);
        }
        return second;
    }

    private Breach breach(String message) {
        return new Breach(property.id(), property.statement(), message);
    }
}
