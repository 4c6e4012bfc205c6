package dev.chainstep.sut.internal.process;

import com.google.common.collect.Iterables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;

/** A process that we started, and its descendants. All are ended when this JVM is, even by Ctrl-C or SIGTERM. */
public final class ProcessTree {
    private static final Duration GRACE = Duration.ofMillis(500);
    private static final Duration POLL = Duration.ofMillis(2);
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

    private ProcessTree(Process process) {
        this.process = process;
        members.add(process.toHandle());
    }

    public static ProcessTree start(ProcessBuilder builder) throws IOException {
        synchronized (RUNNING) {
            if (isShuttingDown(Duration.ZERO)) {
                throw new IOException("Chainstep is being stopped");
            }
            ProcessTree tree = new ProcessTree(builder.start());
            RUNNING.add(tree);
            return tree;
        }
    }

    /** Whether this JVM is on its way out, or starts to be within the given time. */
    static boolean isShuttingDown(Duration within) {
        return Uninterruptibles.awaitUninterruptibly(SHUTDOWN, within);
    }

    public Process process() {
        return process;
    }

    /** Notes the present descendants, which can no longer be found once their parent has died. */
    public void noteDescendants() {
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

    /** Asks every member to end, and kills those that do not. */
    public void end() {
        // Not Process.destroy, which also closes the pipes, and so loses the log or blocks behind a stuck writer.
        signalAndWait(ProcessHandle::destroy);
        signalAndWait(ProcessHandle::destroyForcibly);
        synchronized (RUNNING) {
            RUNNING.remove(this);
        }
    }

    /** Kills every member, with no chance to save anything. */
    void crash() {
        signalAndWait(ProcessHandle::destroyForcibly);
        end();
    }

    private void signalAndWait(Consumer<ProcessHandle> signal) {
        noteDescendants();
        members.forEach(signal);
        long start = System.nanoTime();
        while (members.stream().anyMatch(ProcessHandle::isAlive) && System.nanoTime() - start < GRACE.toNanos()) {
            Uninterruptibles.sleepUninterruptibly(POLL);
        }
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
