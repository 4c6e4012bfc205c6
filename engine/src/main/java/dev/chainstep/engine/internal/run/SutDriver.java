package dev.chainstep.engine.internal.run;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.engine.internal.watch.Watchdog;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.internal.schema.Copies;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.DeclinedException;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Support;
import dev.chainstep.sut.Sut;
import dev.chainstep.sut.SutFactory;
import dev.chainstep.sut.internal.PipelinedSut;
import dev.chainstep.sut.internal.SelfTimed;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The one way to a SUT. It queues operations, gives their replies in order, and sorts what the SUT throws into failures
 * ({@link Broken}, with no step yet) and non-verdicts.
 */
final class SutDriver<C> {
    private static final int RESERVE_BYTES = 1 << 21;

    /** Let go when a SUT has used up the heap, so that there is room to save its trace. */
    private static final AtomicReference<byte @Nullable []> RESERVE = new AtomicReference<>(new byte[RESERVE_BYTES]);

    private interface Call<C, T> {
        T on(Sut<C> sut) throws Exception;
    }

    private final SutFactory<C> factory;
    private final Watchdog watchdog;
    private final boolean isReference;

    // A SUT in this JVM performs all that waits in one go, so that its code stays in the processor's caches.
    private final Deque<Operation> waiting = new ArrayDeque<>();
    private final Deque<Reply> replies = new ArrayDeque<>();

    private int sentAhead;
    private boolean reportedChanges;

    /** What a step threw. It waits for its turn, as an earlier reply may be wrong. */
    private @Nullable Throwable thrown;

    private @Nullable Sut<C> sut;
    private @Nullable PipelinedSut<C> pipeline;
    private boolean selfTimed;
    private Support support = Support.DEFAULT;
    private String name;

    SutDriver(SutFactory<C> factory, Watchdog watchdog, boolean isReference) {
        this.factory = factory;
        this.watchdog = watchdog;
        this.isReference = isReference;
        name = factory.name();
    }

    /** Begins a trace, and gives the first observation. */
    Observation start(C config) {
        waiting.clear();
        replies.clear();
        sentAhead = 0;
        reportedChanges = false;
        thrown = null;
        String start = sut == null ? " could not start: " : " could not start another trace: ";
        try {
            if (sut == null) {
                open();
            }
            return watched(Watchdog.Call.START, started -> {
                started.start(Copies.of(config));
                support = started.support();
                return started.observe();
            });
        } catch (DeclinedException | NoVerdictException | BadInputException | CancellationException e) {
            throw e;
        } catch (Exception | AssertionError | LinkageError e) {
            throw new NoVerdictException(role() + start + Thrown.describe(e), e);
        }
    }

    private void open() throws Exception {
        // Only the SUT can say that it times itself, so a factory that boots a node is timed like a start.
        long ticket = watchdog.enter(Watchdog.Call.START);
        try {
            sut = requireNonNull(factory.open(), "the factory returned null");
        } finally {
            watchdog.leave(ticket);
        }
        selfTimed = sut instanceof SelfTimed;
        pipeline = sut instanceof PipelinedSut<C> ahead ? ahead : null;
        name = factory.name().isEmpty() ? sut.getClass().getName() : factory.name();
    }

    String name() {
        return name;
    }

    boolean isRecording() {
        return sut instanceof RecordedSut;
    }

    Support support() {
        return support;
    }

    /** How many operations may be unanswered at once; {@code batch} for a SUT that only takes batches. */
    int window(int batch) {
        return pipeline != null ? pipeline.window() : requireNonNull(sut).takesBatches() ? batch : 1;
    }

    void send(Operation operation) {
        PipelinedSut<C> ahead = pipeline;
        if (ahead == null) {
            waiting.add(Copies.of(operation));
        } else {
            inTurn(() -> sentAhead += call(same -> {
                ahead.send(operation);
                return 1;
            }));
        }
    }

    /** The reply to the oldest unanswered operation. It always has changes or a state. */
    Reply receive() {
        Reply reply = nextReply();
        reportedChanges |= reply.state() == null;
        return reply;
    }

    /** Whether some reply of this trace had less than the whole observation. */
    boolean hasReportedChanges() {
        return reportedChanges;
    }

    private Reply nextReply() {
        if (sentAhead > 0) {
            sentAhead--;
            return call(same -> requireNonNull(pipeline).receive());
        } else if (replies.isEmpty()) {
            inTurn(this::performAll);
        }
        if (replies.isEmpty()) {
            Throwables.throwIfUnchecked(requireNonNull(thrown, "no step is waiting"));
        }
        return replies.remove();
    }

    private void performAll() {
        while (!waiting.isEmpty()) {
            Operation operation = waiting.remove();
            Reply reply = call(to -> to.perform(operation));
            replies.add(reply.changes() == null && reply.state() == null ? reply.withState(observe()) : reply);
        }
    }

    /** How many replies {@link #receive} can give without the SUT. */
    int repliesInHand() {
        return replies.size();
    }

    void expectObserve() {
        PipelinedSut<C> ahead = pipeline;
        if (ahead != null) {
            inTurn(() -> call(same -> {
                ahead.expectObserve();
                return same;
            }));
        }
    }

    Observation observe() {
        if (thrown != null) {
            Throwables.throwIfUnchecked(thrown);
        }
        return call(Sut::observe);
    }

    String logTail() {
        return sut == null || watchdog.hasGivenUp() ? "" : sut.logTail();
    }

    List<String> notes() {
        return sut == null || watchdog.hasGivenUp() ? List.of() : sut.notes();
    }

    void close() {
        try {
            if (sut != null) {
                watched(Watchdog.Call.CLOSE, open -> {
                    open.close();
                    return open;
                });
            }
        } catch (NoVerdictException | CancellationException e) {
            throw e;
        } catch (Exception | AssertionError | LinkageError e) {
            throw new NoVerdictException(role() + " failed as it was closed: " + Thrown.describe(e), e);
        } finally {
            sut = null;
        }
    }

    private String role() {
        return isReference ? "the reference SUT" : "the SUT";
    }

    private void inTurn(Runnable work) {
        try {
            if (thrown == null) {
                work.run();
            }
        } catch (CancellationException givenUp) {
            throw givenUp;
        } catch (RuntimeException | Error e) {
            thrown = e;
        }
    }

    @CanIgnoreReturnValue
    private <T> T call(Call<C, T> call) {
        try {
            return watched(Watchdog.Call.STEP, call);
        } catch (NoVerdictException | BadInputException e) {
            throw e;
        } catch (OutOfMemoryError e) {
            // What it holds goes with it, and the next trace opens another.
            RESERVE.set(null);
            sut = null;
            throw failure(e);
        } catch (Exception | AssertionError | StackOverflowError e) {
            throw failure(e);
        }
    }

    private Broken failure(Throwable cause) {
        if (watchdog.hasGivenUp()) {
            throw new CancellationException("the SUT was given up");
        }
        return new Broken(Failure.of(0, Thrown.bySut(cause), Failure.ShownBy.STEPS));
    }

    @CanIgnoreReturnValue
    private <T> T watched(Watchdog.Call purpose, Call<C, T> call) throws Exception {
        long ticket =
                watchdog.enter(selfTimed ? Watchdog.Call.SELF_TIMED : isReference ? Watchdog.Call.REFERENCE : purpose);
        try {
            return requireNonNull(call.on(requireNonNull(sut)), "the SUT returned null");
        } finally {
            watchdog.leave(ticket);
        }
    }
}
