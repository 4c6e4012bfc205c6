package dev.chainstep.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.chainstep.properties.Progress;
import dev.chainstep.properties.report.Printable;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;

/**
 * While it is open, SIGHUP, Ctrl-C or SIGTERM stops the run and waits for its summary. The JVM then exits with
 * 129, 130 or 143.
 */
final class StopSignal implements AutoCloseable {
    /** Less than CI runners and container engines wait before they kill. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    private final CountDownLatch done = new CountDownLatch(1);
    private final Thread hook;

    StopSignal(Progress progress, PrintWriter err) {
        hook = new Thread(
                () -> {
                    progress.stop();
                    if (!Uninterruptibles.awaitUninterruptibly(done, GRACE)) {
                        err.println(
                                Printable.line("chainstep: no verdict: stopped inside a step that did not end, after "
                                        + Printable.count(progress.traces(), "trace") + " and "
                                        + Printable.count(progress.steps(), "step") + " (" + progress.activity()
                                        + ")"));
                        err.flush();
                    }
                },
                "chainstep-stop");
        Runtime.getRuntime().addShutdownHook(hook);
    }

    @Override
    public void close() {
        done.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException signalled) {
            // The hook is running, and has just been let go.
        }
    }
}
