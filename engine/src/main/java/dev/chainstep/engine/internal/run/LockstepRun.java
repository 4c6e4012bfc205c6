package dev.chainstep.engine.internal.run;

import com.google.common.base.Throwables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.engine.internal.report.StepText;
import dev.chainstep.model.Answer;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.properties.Lockstep;
import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.invariant.BranchWriter;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.properties.report.Printable;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.internal.json.RecordForm;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One trace in progress: each operation goes to the model and to the SUT, and the judge sees both answers. */
public final class LockstepRun<C extends Record, S> implements Lockstep<S> {
    static final Logger STORY = LoggerFactory.getLogger("dev.chainstep.story");

    private record Sent<S>(Operation operation, S before, Answer<S> answer, boolean withinWindow) {}

    final C config;
    final ModelTrack<C, S> model;
    final List<Operation> operations = new ArrayList<>();
    private final Session<C, S> session;
    private final SutDriver<C> sut;
    private final RunMode mode;
    private final BranchWriter writer;
    private final Judge<C, S> judge;
    private final Deque<Sent<S>> unanswered = new ArrayDeque<>();
    private final int window;
    private final boolean told;
    private boolean reportsChanges;
    private @Nullable Throwable endedDraining;

    int limit = Integer.MAX_VALUE;
    boolean sutHadSay;
    boolean hadDeepFork;

    @Nullable
    String stoppedAtKnown;

    /** Whether an operation that the SUT does not take ends the trace, as it must in a scenario. */
    boolean needsEveryOperation;

    LockstepRun(Session<C, S> session, C config, RunMode mode, BranchWriter writer, Judge<C, S> judge) {
        this.session = session;
        this.config = config;
        this.mode = mode;
        this.writer = writer;
        this.judge = judge;
        sut = session.sut;
        model = new ModelTrack<>(session.suite.model, config);
        told = mode.told() && STORY.isDebugEnabled();
        window = mode.wholeEveryStep() || session.usesRefs || session.afterStep != null || told
                ? 0
                : sut.window(mode.batch());
    }

    @Override
    public S state() {
        return model.state();
    }

    @Override
    public long time() {
        return model.timeline.now();
    }

    @Override
    public boolean comparesWithModel() {
        return session.suite.compare;
    }

    @Override
    public Step observed() {
        drain();
        return branch().tip();
    }

    @Override
    @CanIgnoreReturnValue
    public Outcome perform(Operation operation) {
        if (operations.size() >= limit || session.progress.isStopped()) {
            throw new TraceEnded();
        } else if (!branch().support().takes(operation)) {
            return leaveOut(Gaps.notTaken(operation), false);
        }
        Sent<S> sent = new Sent<>(operation, state(), model.answer(operation), model.isWithinWindow(operation));
        if (sent.answer instanceof Answer.Malformed<S> malformed) {
            return leaveOut(StepText.action(operation) + ": " + malformed.why(), true);
        } else if (!sent.withinWindow && mode.shallowForksOnly()) {
            return leaveOut("the fork is deeper than the window", true);
        }
        stopAtKnownDefect(operation);
        hadDeepFork |= !sent.withinWindow;
        operations.add(operation);
        Answer.Exactly<S> taken = window > 1 && sent.answer instanceof Answer.Exactly<S> certain
                ? sendAhead(sent, certain)
                : exchange(sent);
        model.follow(operation, taken);
        if (session.afterStep != null) {
            session.afterStep.accept(this);
        }
        return taken.outcome();
    }

    Branch branch() {
        return writer.branch();
    }

    void judgeGenesis() {
        if (told) {
            STORY.debug(
                    "{}: a new trace with {}",
                    session.suite.model.name(),
                    Printable.line(Printable.fields(RecordForm.valueOf(config).asObject())));
        }
        judge.genesis(state(), told);
    }

    /** Judges the replies that are still due, and the whole observation. */
    void finish() {
        if (mode.wholeAtEnd() && !unanswered.isEmpty()) {
            try {
                sut.expectObserve();
            } catch (SutDriver.Failed e) {
                drain();
                throw failedAt(operations.size(), e, Failure.ShownBy.WHOLE_OBSERVATION);
            }
        }
        drain();
        if (mode.wholeAtEnd() && reportsChanges) {
            try {
                judge.end(sut.observe(), operations.size());
            } catch (SutDriver.Failed e) {
                throw new Broken(Failure.of(operations.size(), e.error, Failure.ShownBy.WHOLE_OBSERVATION));
            }
        }
    }

    /** Judges the replies that are due. What that has thrown once it throws again, as no later reply counts. */
    void drain() {
        if (endedDraining != null) {
            Throwables.throwIfUnchecked(endedDraining);
        }
        try {
            judgeReplies();
        } catch (RuntimeException | Error e) {
            endedDraining = e;
            throw e;
        }
    }

    private void judgeReplies() {
        while (!unanswered.isEmpty()) {
            Reply reply;
            try {
                reply = sut.receive();
            } catch (SutDriver.Failed e) {
                throw failedAt(branch().history().size() + 1, e, Failure.ShownBy.STEPS);
            }
            judge(unanswered.remove(), reply);
        }
    }

    /** After a hang: judges the steps of the batch that were answered before it. */
    void judgeRepliesInHand() {
        while (sut.repliesInHand() > 0) {
            judge(unanswered.remove(), sut.receive());
        }
    }

    private Answer.Exactly<S> exchange(Sent<S> sent) {
        drain();
        sutHadSay |= session.usesRefs || !(sent.answer instanceof Answer.Exactly);
        try {
            return judge(
                    sent, sut.perform(session.usesRefs ? Bindings.resolve(sent.operation, branch()) : sent.operation));
        } catch (SutDriver.Failed e) {
            boolean answered = branch().history().size() == operations.size();
            throw failedAt(operations.size(), e, answered ? Failure.ShownBy.WHOLE_OBSERVATION : Failure.ShownBy.STEPS);
        }
    }

    private Answer.Exactly<S> sendAhead(Sent<S> sent, Answer.Exactly<S> certain) {
        try {
            sut.send(sent.operation);
        } catch (SutDriver.Failed e) {
            // An earlier step may be the one at which it died.
            drain();
            throw failedAt(operations.size(), e, Failure.ShownBy.STEPS);
        }
        unanswered.add(sent);
        if (unanswered.size() >= window) {
            drain();
        }
        return certain;
    }

    @CanIgnoreReturnValue
    private Answer.Exactly<S> judge(Sent<S> sent, Reply reply) {
        Step step = writer.append(sent.operation, reply);
        if (told) {
            tell(step);
        }
        reportsChanges |= reply.state() == null;
        Supplier<Observation> whole = mode.wholeEveryStep() && reply.state() == null ? sut::observe : null;
        if (sent.operation instanceof ChainOperation) {
            judge.chainStep(step, sent.withinWindow, whole);
            return (Answer.Exactly<S>) sent.answer;
        }
        return judge.step(step, sent.before, sent.answer, whole);
    }

    private void tell(Step step) {
        Narrator narrator = session.suite.narrator;
        STORY.debug(
                "  {}. {} {}: {}", step.number(), narrator.timeUnit(), step.timeAfter(), StepText.of(step, narrator));
        if (!(step.operation() instanceof ChainOperation) && branch().support().observes() == null) {
            narrator.tell(step).stream()
                    .flatMap(String::lines)
                    .forEach(line -> STORY.debug("      {}", Printable.line(line)));
        }
    }

    private void stopAtKnownDefect(Operation operation) {
        for (int i = 0; i < session.known.size(); i++) {
            if (session.known.get(i).isMetBy().test(state(), operation)) {
                stoppedAtKnown = session.known.get(i).name();
                throw new TraceEnded();
            }
        }
    }

    private Outcome leaveOut(String why, boolean malformed) {
        if (needsEveryOperation) {
            throw new TraceEnded();
        } else if (mode.given()) {
            throw new Unfit(why, malformed);
        }
        return Outcome.REJECTED;
    }

    private static Broken failedAt(int step, SutDriver.Failed failed, Failure.ShownBy shownBy) {
        return new Broken(Failure.of(step, failed.error, shownBy));
    }

    @Override
    public String toString() {
        return session.suite.model.name() + " after " + Printable.count(operations.size(), "step");
    }
}
