package dev.chainstep.engine.internal.run;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Operation;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.invariant.BranchWriter;
import dev.chainstep.properties.invariant.Breach;
import dev.chainstep.properties.invariant.SecondRun;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.invariant.Transition;
import dev.chainstep.properties.invariant.Unreported;
import dev.chainstep.properties.invariant.Variant;
import dev.chainstep.properties.report.Coverage;
import dev.chainstep.properties.report.Difference;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.sut.DeclinedException;
import dev.chainstep.sut.Reply;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs the variant that a {@link SecondRun} plans, and compares it with the first run. */
final class SecondRunner<C extends Record> implements Variant {
    private final Session<C, ?> session;
    private final SecondRun property;
    private final Branch first;
    private C config;
    private String how = "of a variant";
    private @Nullable BranchWriter second;
    private int firstCompared = -1;
    private int secondCompared = -1;
    private int sent;

    /** What the plan has asked for since the replies were last judged, in order. */
    private final Deque<Runnable> due = new ArrayDeque<>();

    private int unanswered;

    SecondRunner(Session<C, ?> session, SecondRun property, Branch first, C config) {
        this.session = session;
        this.property = property;
        this.first = first;
        this.config = config;
    }

    /** Throws {@link Broken} if the runs differ. */
    void run(Coverage notes) {
        try {
            try {
                property.plan().accept(first, this);
            } finally {
                catchUp();
            }
        } catch (TraceEnded | DeclinedException | Unreported e) {
            notes.add(Coverage.Kind.UNCHECKED, property.id(), 1);
        } catch (SutDriver.Failed e) {
            throw broken(List.of(), "In a second run " + how + ": " + e.error.text());
        } finally {
            notes.addSecondRunSteps(sent);
        }
        notes.add(Coverage.Kind.EXERCISED, property.id(), firstCompared > 0 ? 1 : 0);
    }

    @Override
    public void configure(Record changed) {
        checkState(second == null, "%s configures its variant after it has begun", property.id());
        config = session.suite.model.configType().cast(changed);
    }

    @Override
    public void describe(String difference) {
        due.add(() -> how = difference);
    }

    @Override
    public void perform(Operation operation) {
        send(operation, replied -> {});
    }

    @Override
    public void expectSameAs(Step step) {
        started();
        due.add(() -> compare(step, List.of()));
    }

    @Override
    public void substitute(Step step, Operation operation) {
        send(operation, replied -> compare(step, session.comparison.ofReply(step.outcome(), null, replied)));
    }

    private void send(Operation operation, Consumer<Step> judge) {
        if (!first.support().takes(operation) || session.progress.isStopped()) {
            throw new TraceEnded();
        }
        started();
        int window = session.sut.window(0);
        if (window <= 1) {
            catchUp();
            sent++;
            judge.accept(append(operation, session.sut.perform(operation)));
            return;
        }
        session.sut.send(operation);
        due.add(() -> {
            sent++;
            judge.accept(append(operation, session.sut.receive()));
        });
        if (++unanswered >= window) {
            catchUp();
        }
    }

    private void catchUp() {
        unanswered = 0;
        try {
            while (!due.isEmpty()) {
                due.remove().run();
            }
        } finally {
            due.clear();
        }
    }

    private Step append(Operation operation, Reply reply) {
        BranchWriter writer = started();
        Step step = writer.append(operation, reply);
        if (operation instanceof ChainOperation) {
            writer.settle();
            secondCompared = -1;
            firstCompared = -1;
        }
        return step;
    }

    private void compare(Step step, List<Difference> ofReply) {
        Branch variant = started().branch();
        List<Difference> ofKeys = List.of();
        if (!changedAlike(step, variant.tip())) {
            Iterable<Step> since = Iterables.concat(
                    first.between(firstCompared, step.position()),
                    variant.between(secondCompared, variant.tip().position()));
            ofKeys = session.comparison.ofChanged(since, step, variant.tip());
        }
        if (!ofReply.isEmpty() || !ofKeys.isEmpty()) {
            throw broken(
                    Comparison.both(ofReply, ofKeys),
                    "A second run " + how + " differs from the first at step " + step.number() + ".");
        }
        firstCompared = step.position();
        secondCompared = variant.tip().position();
    }

    /** The usual case, which needs no look-ups: one step on each side since they agreed, with the same changes. */
    private boolean changedAlike(Step ours, Step theirs) {
        List<Transition> expected = ours.transitions();
        List<Transition> actual = theirs.transitions();
        boolean alike = ours.position() == firstCompared + 1
                && theirs.position() == secondCompared + 1
                && expected.size() == actual.size();
        for (int i = 0; alike && i < expected.size(); i++) {
            alike = expected.get(i).key().equals(actual.get(i).key())
                    && Objects.equals(expected.get(i).to(), actual.get(i).to());
        }
        return alike;
    }

    @CanIgnoreReturnValue
    private BranchWriter started() {
        if (second == null) {
            second = session.startSut(config);
        }
        return second;
    }

    private Broken broken(List<Difference> differences, String message) {
        return new Broken(new Failure(
                first.history().size(),
                ImmutableList.of(new Breach(property.id(), property.statement(), message)),
                ImmutableList.copyOf(differences),
                "first run",
                Failure.ShownBy.SECOND_RUN,
                null));
    }
}
