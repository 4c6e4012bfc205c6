package dev.chainstep.engine.internal.watch;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.chainstep.sut.internal.process.Patience;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** While it is open, a SUT that calls {@link System#exit} cannot end this JVM with a status that means success. */
final class ExitGuard implements AutoCloseable {
    /** The threads that call SUTs, and those that these start. */
    static final ThreadGroup THREADS = new ThreadGroup("chainstep-sut");

    private static final Duration TIME_TO_REPORT = Duration.ofSeconds(5);

    private final Thread hook = new Thread(this::onShutdown, "chainstep-exit-guard");
    private volatile @Nullable TimeoutException exit;

    ExitGuard() {
        unlessShuttingDown(() -> Runtime.getRuntime().addShutdownHook(hook));
    }

    /** The call, with its stack, once there has been one. */
    @Nullable
    TimeoutException exit() {
        return exit;
    }

    private void onShutdown() {
        Thread.getAllStackTraces().forEach((thread, frames) -> {
            // A signal ends the JVM without this method.
            if (THREADS.parentOf(thread.getThreadGroup())
                    && Arrays.stream(frames).anyMatch(ExitGuard::isExit)) {
                TimeoutException call = new TimeoutException("it called System.exit, which never returns");
                call.setStackTrace(
                        Arrays.stream(frames).dropWhile(frame -> !isExit(frame)).toArray(StackTraceElement[]::new));
                exit = call;
                // The log may have been shut down already.
                System.err.println("chainstep: the SUT called System.exit, so the run fails");
                Patience patience = new Patience(TIME_TO_REPORT);
                while (mainGoesOn() && !patience.hasRunOut()) {
                    Uninterruptibles.sleepUninterruptibly(Patience.LOOK);
                }
                Runtime.getRuntime().halt(1);
            }
        });
    }

    private static boolean mainGoesOn() {
        return Thread.getAllStackTraces().entrySet().stream()
                .anyMatch(thread -> thread.getKey().getName().equals("main")
                        && Arrays.stream(thread.getValue()).noneMatch(ExitGuard::isExit));
    }

    private static boolean isExit(StackTraceElement frame) {
        return frame.getClassName().equals(Runtime.class.getName())
                && frame.getMethodName().equals("exit");
    }

    @Override
    public void close() {
        unlessShuttingDown(() -> Runtime.getRuntime().removeShutdownHook(hook));
    }

    private static void unlessShuttingDown(Runnable change) {
        try {
            change.run();
        } catch (IllegalStateException shuttingDown) {
            // The hooks are running already.
        }
    }
}
