package dev.chainstep.engine.internal.run;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.internal.Records;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.DeclinedException;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.PipelinedSut;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.SelfTimed;
import dev.chainstep.sut.Support;
import dev.chainstep.sut.Sut;
import dev.chainstep.sut.SutFactory;
import dev.chainstep.sut.SutFailure;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one way to a SUT. It sorts what the SUT throws into failures and non-verdicts, and lets a watchdog see a hang. */
final class SutDriver<C> implements AutoCloseable {
    private static final int SHOWN_FRAMES = 6;
    private static final long ABANDONED = -2;

    /** The SUT threw, died or hung in a step. */
    static final class Failed extends RuntimeException {
        private static final long serialVersionUID = 1L;

        final transient Failure.SutError error;

        Failed(String kind, String text) {
            super(text, null, false, false);
            error = new Failure.SutError(kind, text);
        }
    }

    private interface Call<C, A, T> {
        T on(Sut<C> sut, A argument) throws Exception;
    }

    private final SutFactory<C> factory;
    private final Backlog backlog = new Backlog(this::perform);
    private @Nullable Sut<C> sut;
    private boolean pipelined;

    /** Odd while the SUT has control. */
    private final AtomicLong beat = new AtomicLong();

    private volatile boolean starting;
    private volatile boolean selfTimed;

    SutDriver(SutFactory<C> factory) {
        this.factory = factory;
    }

    Observation start(C config) {
        starting = true;
        backlog.clear();
        long entered = enter();
        try {
            if (sut == null) {
                sut = factory.open();
                selfTimed = sut instanceof SelfTimed;
                pipelined = sut instanceof PipelinedSut;
            }
            sut.start(config);
            return requireNonNull(sut.observe(), "observe() returned null");
        } catch (DeclinedException | NoVerdictException | BadInputException e) {
            throw e;
        } catch (Exception | AssertionError | LinkageError e) {
            throw new NoVerdictException("the SUT could not start: " + describe(e), e);
        } finally {
            leave(entered);
            starting = false;
        }
    }

    Support support() {
        return requireNonNull(sut).support();
    }

    /** How many operations may be sent ahead; {@code batch} for a SUT that only takes batches. */
    int window(int batch) {
        return sut instanceof PipelinedSut<C> ahead
                ? ahead.window()
                : requireNonNull(sut).takesBatches() ? batch : 0;
    }

    /** The reply always has changes or a state. */
    Reply perform(Operation operation) {
        Reply reply = call(Sut::perform, operation);
        return reply.changes() == null && reply.state() == null ? reply.withState(observe()) : reply;
    }

    void send(Operation operation) {
        if (!pipelined) {
            backlog.add(operation);
            return;
        }
        call(
                (to, sent) -> {
                    ((PipelinedSut<C>) to).send(sent);
                    return sent;
                },
                operation);
    }

    Reply receive() {
        return pipelined ? call((from, unused) -> ((PipelinedSut<C>) from).receive(), this) : backlog.nextReply();
    }

    void expectObserve() {
        if (pipelined) {
            call(
                    (to, unused) -> {
                        ((PipelinedSut<C>) to).expectObserve();
                        return unused;
                    },
                    this);
        }
    }

    /** How many replies {@link #receive} can give without the SUT. */
    int repliesInHand() {
        return backlog.repliesInHand();
    }

    Observation observe() {
        return call((from, unused) -> from.observe(), this);
    }

    String logTail() {
        return sut == null || isAbandoned() ? "" : sut.logTail();
    }

    List<String> notes() {
        return sut == null || isAbandoned() ? List.of() : sut.notes();
    }

    /** A number that stays the same exactly while one call is unanswered; 0 if there is none to watch. */
    long pendingCall() {
        long now = beat.get();
        return selfTimed || now % 2 == 0 ? 0 : now;
    }

    boolean isStarting() {
        return starting;
    }

    /** Gives the SUT up if it is still in that call. Its thread then dies as soon as the call returns. */
    boolean abandon(long call) {
        return beat.compareAndSet(call, ABANDONED);
    }

    private boolean isAbandoned() {
        return beat.get() == ABANDONED;
    }

    @CanIgnoreReturnValue
    private <A, T> T call(Call<C, A, T> call, A argument) {
        long entered = enter();
        try {
            return requireNonNull(call.on(requireNonNull(sut), argument), "the SUT returned null");
        } catch (NoVerdictException | BadInputException e) {
            throw e;
        } catch (SutFailure e) {
            throw new Failed(Records.nameOf(e.kind()), String.valueOf(e.getMessage()));
        } catch (Exception | AssertionError | StackOverflowError e) {
            throw new Failed(e.getClass().getName(), "The SUT threw " + describe(e));
        } finally {
            leave(entered);
        }
    }

    private long enter() {
        long last = beat.get();
        if (last == ABANDONED) {
            throw new CancellationException("the SUT was given up");
        }
        long entered = last + 1;
        beat.setRelease(entered);
        return entered;
    }

    private void leave(long entered) {
        if (!beat.compareAndSet(entered, entered + 1)) {
            throw new CancellationException("the SUT answered after it was given up");
        }
    }

    /** An exception with its top frames, down to the call from here. */
    static String describe(Throwable thrown) {
        if (thrown instanceof SutFailure) {
            return String.valueOf(thrown.getMessage());
        }
        return thrown
                + Stream.of(thrown.getStackTrace())
                        .takeWhile(frame -> !frame.getClassName().startsWith(SutDriver.class.getName()))
                        .limit(SHOWN_FRAMES)
                        .map(frame -> "\n    at " + frame)
                        .collect(Collectors.joining());
    }

    @Override
    public void close() {
        if (sut != null && !isAbandoned()) {
            sut.close();
        }
    }
}
