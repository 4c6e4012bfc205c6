package dev.chainstep.engine.internal.watch;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.internal.process.Patience;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Runs a job on a thread of its own, and gives that thread up if a call into a SUT does not return in time. The job
 * brackets each such call with {@link #enter} and {@link #leave}.
 */
public final class Watchdog {
    private static final long ABANDONED = -2;

    /** Starting may build and boot a node, which no step does. */
    private static final int SET_UP_FACTOR = 6;

    /** What a call is for. */
    public enum Call {
        STEP,
        START,
        CLOSE,
        /** Any call into a second SUT, with which the first is compared. */
        REFERENCE,
        /** A call into a SUT that enforces the timeout itself. */
        SELF_TIMED
    }

    /**
     * A call that got no answer. The job's thread changes nothing any more.
     *
     * @param where has the thread's stack, and says how long it was waited for
     */
    public record Hang(Call call, TimeoutException where) {}

    private final Duration timeout;

    /** Odd while a SUT has control. */
    private final AtomicLong beat = new AtomicLong();

    /** Published by the beat. */
    private Call call = Call.STEP;

    public Watchdog(Duration timeout) {
        this.timeout = timeout;
    }

    /** Gives the ticket for {@link #leave}. Both throw {@link CancellationException} once the SUT is given up. */
    public long enter(Call purpose) {
        long last = beat.get();
        if (last == ABANDONED) {
            throw new CancellationException("the SUT was given up");
        }
        call = purpose;
        beat.setRelease(last + 1);
        return last + 1;
    }

    public void leave(long ticket) {
        if (!beat.compareAndSet(ticket, ticket + 1)) {
            throw new CancellationException("the SUT answered after it was given up");
        }
    }

    public boolean hasGivenUp() {
        return beat.get() == ABANDONED;
    }

    /** Empty if the job came to its end. What it throws is thrown here. */
    public Optional<Hang> run(Runnable job) {
        try (ExitGuard guard = new ExitGuard()) {
            return run(job, guard);
        }
    }

    private Optional<Hang> run(Runnable job, ExitGuard guard) {
        FutureTask<Boolean> task = new FutureTask<>(job, true);
        Thread thread = new Thread(ExitGuard.THREADS, task, "chainstep-worker");
        thread.setDaemon(true);
        thread.start();
        long watched = 0;
        Patience patience = new Patience(timeout);
        while (!isDone(task)) {
            long now = beat.get();
            Call purpose = call;
            Duration allowed = purpose == Call.STEP ? timeout : timeout.multipliedBy(SET_UP_FACTOR);
            TimeoutException exit = guard.exit();
            if (now != watched) {
                watched = now;
                patience = new Patience(allowed);
            } else if (now % 2 != 0
                    && purpose != Call.SELF_TIMED
                    && (exit != null || patience.hasRunOut())
                    && beat.compareAndSet(now, ABANDONED)) {
                TimeoutException where = new TimeoutException("no answer in " + allowed.toMillis() + " ms");
                where.setStackTrace(thread.getStackTrace());
                thread.interrupt();
                return Optional.of(new Hang(purpose, exit == null ? where : exit));
            }
        }
        return Optional.empty();
    }

    private static boolean isDone(FutureTask<Boolean> task) {
        try {
            return task.get(Patience.LOOK.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException stillRunning) {
            return false;
        } catch (ExecutionException e) {
            Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
            throw new IllegalStateException(e);
        } catch (InterruptedException e) {
            task.cancel(true);
            Thread.currentThread().interrupt();
            throw new NoVerdictException("the run was interrupted", e);
        }
    }
}
