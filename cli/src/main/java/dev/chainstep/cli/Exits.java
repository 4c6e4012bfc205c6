package dev.chainstep.cli;

import dev.chainstep.sut.SutFailure;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Turns an attempt of a class from {@code --classpath} to end the JVM into an exception. */
final class Exits {
    private static final AtomicReference<@Nullable String> LAST = new AtomicReference<>();

    private Exits() {}

    /** What {@link Relinking} points calls at. */
    public static final class Links {
        private Links() {}

        /** Stands in for {@link System#exit}, so that the step fails as if a process had died. */
        public static void exit(int status) {
            String caller = StackWalker.getInstance()
                    .walk(frames -> frames.filter(frame -> !frame.getClassName().equals(Links.class.getName()))
                            .findFirst())
                    .map(Object::toString)
                    .orElse("");
            String how = "tried to end the JVM with status " + status + " at " + caller;
            LAST.set(how);
            throw new SutFailure(SutFailure.Kind.DIED, "the SUT " + how);
        }

        public static void exit(Runtime unused, int status) {
            exit(status);
        }
    }

    /** The last exit since this was last asked. Its exception may have been caught, or have ended another thread. */
    static @Nullable String takeLast() {
        return LAST.getAndSet(null);
    }
}
