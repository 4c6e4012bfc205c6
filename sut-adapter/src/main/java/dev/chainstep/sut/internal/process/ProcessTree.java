package dev.chainstep.sut.internal.process;

import com.google.common.collect.Iterables;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;

/** A process that we started, and its descendants. All are ended when this JVM is, even by a signal. */
final class ProcessTree {
    private static final Duration GRACE = Duration.ofMillis(500);
    private static final Duration POLL = Duration.ofMillis(2);
    private static final int MOST_KILLS = 10;
    private static final Set<ProcessTree> RUNNING = new HashSet<>();
    private static final CountDownLatch SHUTDOWN = new CountDownLatch(1);

    static {
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(ProcessTree::endAll, "chainstep-end-children"));
        } catch (IllegalStateException alreadyShuttingDown) {
            SHUTDOWN.countDown();
        }
    }

    private final Process process;
    private final Set<ProcessHandle> members = ConcurrentHashMap.newKeySet();

    /** A variable that descendants inherit, by which a daemon is found after its parent has gone. */
    private final String mark =
            "CHAINSTEP_" + Long.toHexString(ThreadLocalRandom.current().nextLong());

    private ProcessTree(ProcessBuilder builder) throws IOException {
        builder.environment().put(mark, "1");
        process = builder.start();
        members.add(process.toHandle());
    }

    static ProcessTree start(ProcessBuilder builder) throws IOException {
        synchronized (RUNNING) {
            if (isShuttingDown(Duration.ZERO)) {
                throw new IOException("Chainstep is being stopped");
            }
            ProcessTree tree = new ProcessTree(builder);
            RUNNING.add(tree);
            return tree;
        }
    }

    /** Whether this JVM is on its way out, or starts to be within the given time. */
    static boolean isShuttingDown(Duration within) {
        return Uninterruptibles.awaitUninterruptibly(SHUTDOWN, within);
    }

    Process process() {
        return process;
    }

    /** Notes the present descendants, which can no longer be found once their parent has died. */
    void noteDescendants() {
        members.removeIf(member -> !member.isAlive());
        Set<ProcessHandle> found = new HashSet<>();
        for (ProcessHandle member : Iterables.concat(List.of(process.toHandle()), members)) {
            // Each search reads the whole process table, so only the roots are searched from.
            if (!found.contains(member) && member.isAlive()) {
                found.add(member);
                member.descendants().forEach(found::add);
            }
        }
        members.addAll(found);
    }

    boolean isHeldByDebugger() {
        return members.stream().anyMatch(LinuxProcess::isHeldByDebugger);
    }

    /** Asks every member to end, and kills those that do not. */
    void end() {
        // Not Process.destroy, which also closes the pipes, and so loses the log or blocks behind a stuck writer.
        signalAndWait(ProcessHandle::destroy);
        crash();
    }

    /** Kills every member, with no chance to save anything. */
    void crash() {
        for (int round = 0; round < MOST_KILLS && signalAndWait(ProcessHandle::destroyForcibly); round++) {
            // A member may have started another since it was looked up.
        }
        synchronized (RUNNING) {
            RUNNING.remove(this);
        }
    }

    /** Whether there was anyone to signal. */
    @CanIgnoreReturnValue
    private boolean signalAndWait(Consumer<ProcessHandle> signal) {
        noteDescendants();
        ProcessHandle.allProcesses()
                .filter(any -> LinuxProcess.wasStartedWith(any, mark))
                .forEach(members::add);
        boolean found = anyRuns();
        // The parent goes first, or it would see its children die, and act on that.
        signal.accept(process.toHandle());
        members.stream().filter(member -> member.pid() != process.pid()).forEach(signal);
        long start = System.nanoTime();
        while (anyRuns() && System.nanoTime() - start < GRACE.toNanos()) {
            Uninterruptibles.sleepUninterruptibly(POLL);
        }
        return found;
    }

    private boolean anyRuns() {
        return process.isAlive()
                || members.stream().anyMatch(member -> member.isAlive() && !LinuxProcess.isZombie(member));
    }

    private static void endAll() {
        List<ProcessTree> trees;
        synchronized (RUNNING) {
            SHUTDOWN.countDown();
            trees = List.copyOf(RUNNING);
        }
        trees.forEach(ProcessTree::end);
    }
}
