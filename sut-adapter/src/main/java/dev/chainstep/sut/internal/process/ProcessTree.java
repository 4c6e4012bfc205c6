package dev.chainstep.sut.internal.process;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A process that we started, and its descendants. All are ended when this JVM is, even by a signal. */
public final class ProcessTree {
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

    /** Null if the root is this JVM. */
    private final @Nullable Process process;

    /** A variable that descendants inherit, by which a daemon is found after its parent has gone. */
    private final String mark;

    /** The children of a shell that became this JVM, such as a node in the background or {@code >(tee log)}. */
    private final List<ProcessHandle> strangers;

    private final Set<ProcessHandle> descendants = ConcurrentHashMap.newKeySet();

    private ProcessTree(@Nullable Process process, String mark) {
        this.process = process;
        this.mark = mark;
        strangers = process == null ? root().children().toList() : List.of();
    }

    static ProcessTree start(ProcessBuilder builder) throws IOException {
        String mark =
                "CHAINSTEP_" + Long.toHexString(ThreadLocalRandom.current().nextLong());
        builder.environment().put(mark, "1");
        synchronized (RUNNING) {
            if (isShuttingDown(Duration.ZERO)) {
                throw new IOException("Chainstep is being stopped");
            }
            ProcessTree tree = new ProcessTree(builder.start(), mark);
            RUNNING.add(tree);
            return tree;
        }
    }

    /** Ends with this JVM whatever it has started, in any way. The launcher sets the mark. */
    public static void ownThisJvm() {
        synchronized (RUNNING) {
            RUNNING.add(new ProcessTree(
                    null, "CHAINSTEP_JVM_" + ProcessHandle.current().pid()));
        }
    }

    /** Whether this JVM is on its way out, or starts to be within the given time. */
    static boolean isShuttingDown(Duration within) {
        return Uninterruptibles.awaitUninterruptibly(SHUTDOWN, within);
    }

    Process process() {
        return requireNonNull(process);
    }

    /** Notes the present descendants, which can no longer be found once their parent has died. */
    void noteDescendants() {
        descendants.removeIf(member -> !member.isAlive());
        if (process == null) {
            root().children().filter(child -> !strangers.contains(child)).forEach(descendants::add);
        }
        Set<ProcessHandle> found = new HashSet<>();
        for (ProcessHandle member : Iterables.concat(process == null ? List.of() : List.of(root()), descendants)) {
            // Each search reads the whole process table, so only the roots are searched from.
            if (!found.contains(member) && member.isAlive()) {
                member.descendants().forEach(found::add);
            }
        }
        descendants.addAll(found);
    }

    boolean isHeldByDebugger() {
        return LinuxProcess.isHeldByDebugger(root()) || descendants.stream().anyMatch(LinuxProcess::isHeldByDebugger);
    }

    private ProcessHandle root() {
        return process == null ? ProcessHandle.current() : process.toHandle();
    }

    /** Asks every member to end, and kills those that do not. */
    void end() {
        // Not Process.destroy, which also closes the pipes, and so loses the log or blocks behind a stuck writer.
        if (signalAndWait(ProcessHandle::destroy)) {
            crash();
        }
        forget();
    }

    /** Kills every member, with no chance to save anything. */
    void crash() {
        for (int round = 0; round < MOST_KILLS && signalAndWait(ProcessHandle::destroyForcibly); round++) {
            // A member may have started another since it was looked up.
        }
        forget();
    }

    private void forget() {
        synchronized (RUNNING) {
            RUNNING.remove(this);
        }
    }

    /** Whether there was anyone to signal. */
    private boolean signalAndWait(Consumer<ProcessHandle> signal) {
        noteDescendants();
        ProcessHandle.allProcesses()
                .filter(any -> any.pid() != root().pid() && LinuxProcess.wasStartedWith(any, mark))
                .forEach(descendants::add);
        boolean found = anyRuns();
        if (process != null) {
            // The parent goes first, or it would see its children die, and act on that.
            signal.accept(process.toHandle());
        }
        descendants.forEach(signal);
        long start = System.nanoTime();
        while (anyRuns() && System.nanoTime() - start < GRACE.toNanos()) {
            Uninterruptibles.sleepUninterruptibly(POLL);
        }
        return found;
    }

    private boolean anyRuns() {
        return (process != null && process.isAlive())
                || descendants.stream().anyMatch(member -> member.isAlive() && !LinuxProcess.isZombie(member));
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
