package dev.chainstep.sut.internal.process;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.BooleanSupplier;

/**
 * A timeout that counts only the time in which a SUT could have answered: not that behind Ctrl-Z, in a sleeping
 * machine, or at a debugger's breakpoint. Its owner waits in slices of {@link #LOOK}, and asks after each.
 */
public final class Patience {
    public static final Duration LOOK = Duration.ofMillis(50);

    /** Between two looks that are further apart than this, the one who looks was itself held. */
    private static final Duration LONGEST_GAP = LOOK.multipliedBy(2);

    private final BooleanSupplier heldElsewhere;
    private Duration left;
    private long lookedAt = System.nanoTime();

    public Patience(Duration timeout) {
        this(timeout, () -> false);
    }

    /** @param heldElsewhere whether a debugger holds a SUT outside this JVM */
    Patience(Duration timeout, BooleanSupplier heldElsewhere) {
        this.left = timeout;
        this.heldElsewhere = heldElsewhere;
    }

    public boolean hasRunOut() {
        long now = System.nanoTime();
        if (now - lookedAt < LOOK.toNanos() / 2) {
            // The next look counts this time. Looking for a debugger costs more than a quick step does.
            return false;
        }
        if (!aThreadIsSuspended() && !heldElsewhere.getAsBoolean()) {
            left = left.minusNanos(Math.min(now - lookedAt, LONGEST_GAP.toNanos()));
        }
        lookedAt = now;
        return left.isNegative();
    }

    /** Any thread counts, since the one that performs the step may be waiting for it. */
    private static boolean aThreadIsSuspended() {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        return Arrays.stream(threads.getThreadInfo(threads.getAllThreadIds()))
                .filter(Objects::nonNull)
                .anyMatch(ThreadInfo::isSuspended);
    }
}
