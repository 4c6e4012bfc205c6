package dev.chainstep.engine.internal.run;

import com.google.common.base.Throwables;
import dev.chainstep.model.Operation;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.sut.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The one loop: it sends operations to a SUT, and asks the oracles about each reply. A failure is thrown as {@link Broken}. */
final class Run {
    private final SutDriver<?> sut;
    private final Branch.Writer writer;
    private final List<Oracle> oracles;
    private final RunMode.Scrutiny scrutiny;
    private final UnaryOperator<Operation> asSent;
    private final int window;

    private final List<Operation> operations = new ArrayList<>();
    private final Objections found = new Objections();
    private int answered;
    private @Nullable Throwable endedBy;

    /** {@code window} operations may be unanswered at once. */
    Run(
            SutDriver<?> sut,
            Branch.Writer writer,
            List<Oracle> oracles,
            RunMode.Scrutiny scrutiny,
            UnaryOperator<Operation> asSent,
            int window) {
        this.sut = sut;
        this.writer = writer;
        this.oracles = oracles;
        this.scrutiny = scrutiny;
        this.asSent = asSent;
        this.window = window;
    }

    void begin() {
        oracles.forEach(oracle -> oracle.start(branch().genesis(), found));
        conclude(Failure.ShownBy.STEPS);
    }

    void send(Operation operation) {
        operations.add(operation);
        sut.send(asSent.apply(operation));
        if (operations.size() - answered >= window || scrutiny.comparesWholeAt(operations.size())) {
            catchUp();
        }
    }

    /** Judges the replies that are due. What that has thrown once it throws again, as no later reply counts. */
    void catchUp() {
        judgeUpTo(operations.size());
    }

    void finish() {
        boolean whole = scrutiny != RunMode.Scrutiny.CHANGES && !scrutiny.comparesWholeAt(operations.size());
        if (whole && answered < operations.size()) {
            sut.expectObserve();
        }
        catchUp();
        if (whole) {
            compareWhole();
        }
    }

    /** Judges the steps that were answered before a hang, and then blames the next. */
    Failure hung(Failure.SutError error) {
        try {
            judgeUpTo(answered + sut.repliesInHand());
            return Failure.of(Math.min(operations.size(), answered + 1), error, Failure.ShownBy.NOTHING);
        } catch (Broken earlier) {
            return earlier.failure;
        }
    }

    Branch branch() {
        return writer.branch();
    }

    List<Operation> operations() {
        return operations;
    }

    void count(TraceNotes notes) {
        oracles.forEach(oracle -> oracle.count(branch(), notes));
    }

    private void judgeUpTo(int steps) {
        if (endedBy != null) {
            Throwables.throwIfUnchecked(endedBy);
        }
        try {
            while (answered < steps) {
                judge(writer.append(operations.get(answered), receive()));
            }
        } catch (CancellationException givenUp) {
            throw givenUp;
        } catch (RuntimeException | Error e) {
            endedBy = e;
            throw e;
        }
    }

    private Reply receive() {
        try {
            return sut.receive();
        } catch (Broken threw) {
            throw new Broken(threw.failure.at(answered + 1, Failure.ShownBy.STEPS));
        }
    }

    private void judge(Step step) {
        answered++;
        for (int i = 0; i < oracles.size(); i++) {
            oracles.get(i).step(step, found);
        }
        conclude(Failure.ShownBy.STEPS);
        if (scrutiny.comparesWholeAt(answered)) {
            compareWhole();
        }
        writer.settle();
    }

    private void compareWhole() {
        try {
            oracles.forEach(oracle -> oracle.whole(branch().tip(), found));
        } catch (Broken threw) {
            throw new Broken(threw.failure.at(answered, Failure.ShownBy.WHOLE_OBSERVATION));
        }
        conclude(Failure.ShownBy.WHOLE_OBSERVATION);
    }

    private void conclude(Failure.ShownBy shownBy) {
        if (!found.isEmpty()) {
            throw new Broken(found.failure(
                    answered,
                    shownBy,
                    shownBy == Failure.ShownBy.STEPS
                            ? Operation.nameOf(branch().tip().operation())
                            : ""));
        }
    }
}
