package dev.chainstep.engine.internal.run;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.sut.NoVerdictException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Runs a job on a thread of its own, and gives that thread up if a SUT in this JVM does not answer in time. */
final class Watchdog {
    private static final long LOOK_MILLIS = 100;

    /** Starting may build and boot a node, which no step does. */
    private static final int START_FACTOR = 6;

    /** A step got no answer. The job's thread changes nothing any more. */
    static final class Hang extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Hang(String text) {
            super(text, null, false, false);
        }

        Failure at(int step) {
            return Failure.of(
                    step, new Failure.SutError("hung", String.valueOf(getMessage())), Failure.ShownBy.NOTHING);
        }
    }

    private Watchdog() {}

    static void run(SutDriver<?> driver, Duration timeout, Runnable job) {
        FutureTask<Boolean> task = new FutureTask<>(job, true);
        Thread thread = new Thread(task, "chainstep-worker");
        thread.setDaemon(true);
        thread.start();
        long watched = 0;
        long since = 0;
        while (!isDone(task)) {
            long call = driver.pendingCall();
            if (call != watched) {
                watched = call;
                since = System.nanoTime();
            }
            boolean starting = driver.isStarting();
            Duration allowed = starting ? timeout.multipliedBy(START_FACTOR) : timeout;
            if (call != 0
                    && Duration.ofNanos(System.nanoTime() - since).compareTo(allowed) > 0
                    && driver.abandon(call)) {
                Throwable where = new TimeoutException("no answer in " + allowed.toMillis() + " ms");
                where.setStackTrace(thread.getStackTrace());
                thread.interrupt();
                String text = SutDriver.describe(where)
                        .substring(TimeoutException.class.getName().length());
                throw starting
                        ? new NoVerdictException("the SUT could not start" + text)
                        : new Hang("The SUT hung" + text);
            }
        }
    }

    private static boolean isDone(FutureTask<Boolean> task) {
        try {
            return task.get(LOOK_MILLIS, TimeUnit.MILLISECONDS);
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
