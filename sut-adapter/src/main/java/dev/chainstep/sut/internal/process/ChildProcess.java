package dev.chainstep.sut.internal.process;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.base.Throwables;
import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.model.Value;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.SutFailure;
import dev.chainstep.sut.internal.json.JsonText;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A child process that takes lines of JSON and answers in lines of JSON. Its pipes have threads of their own, so no
 * call waits past its timeout, whatever the child does. For use by one thread at a time.
 */
public final class ChildProcess implements AutoCloseable {
    private static final byte[] END = {};
    private static final int FIRST_BATCH_BYTES = 256;
    private static final int LARGEST_BATCH_BYTES = 8192;
    private static final int CHUNKS_AHEAD = 256;
    private static final Duration LEAST_BOOT_TIME = Duration.ofSeconds(30);
    private static final Duration SECOND = Duration.ofSeconds(1);
    private static final Duration LOG_LAG = Duration.ofMillis(1);
    private static final Duration SIGNAL_LAG = Duration.ofMillis(500);
    private static final int SIGTERM_STATUS = 143;
    private static final Map<Integer, String> TERMINAL_SIGNALS = Map.of(129, "SIGHUP", 130, "SIGINT");

    private final ProcessTree tree;
    private final CommandSecrets secrets;
    private final Process process;
    private final ByteArrayOutputStream unsent = new ByteArrayOutputStream();
    private final BlockingQueue<byte[]> outgoing = new LinkedBlockingQueue<>();
    private final BlockingQueue<byte[]> incoming = new ArrayBlockingQueue<>(CHUNKS_AHEAD);
    private final LineBuffer lines = new LineBuffer();
    private final LogTail log = new LogTail();
    private final long startedAt = System.nanoTime();
    private final Thread replyReader;
    private final Thread logReader;

    /** Small while the child is idle, and larger once it has work, since each batch wakes two threads. */
    private int batchBytes = FIRST_BATCH_BYTES;

    private long descendantsNotedAt;
    private boolean answered;
    private boolean ended;

    private interface Pump {
        void run() throws IOException, InterruptedException;
    }

    private interface Sink {
        void accept(byte[] chunk) throws InterruptedException;
    }

    private ChildProcess(ProcessTree tree, CommandSecrets secrets) {
        this.secrets = secrets;
        this.tree = tree;
        process = tree.process();
        pump("requests", this::writeRequests);
        replyReader = pump("replies", () -> readAll(process.getInputStream(), incoming::put));
        logReader = pump("log", () -> readAll(process.getErrorStream(), log::add));
    }

    /**
     * Starts a command without a shell, in the caller's directory. See {@link CommandWords#split}.
     *
     * @throws NoVerdictException if it cannot be started
     */
    public static ChildProcess start(List<String> command) {
        return start(command, Path.of(""));
    }

    /** The same in another folder, against which a program such as {@code ./node} is resolved too. */
    public static ChildProcess start(List<String> command, Path folder) {
        try {
            return new ChildProcess(
                    ProcessTree.start(new ProcessBuilder(command)
                            .directory(folder.toString().isEmpty() ? null : folder.toFile())),
                    new CommandSecrets(command));
        } catch (IOException e) {
            String cause = String.valueOf(Throwables.getRootCause(e).getMessage());
            String program = CommandSecrets.program(command);
            String hint = program.equals(command.get(0))
                    ? ""
                    : " (there is no shell: quotes make one word, and variables are set with env)";
            throw new NoVerdictException(
                    "cannot start \"" + program + "\": " + cause.replaceFirst("^error=\\d+, ", "") + hint,
                    Throwables.getRootCause(e));
        }
    }

    /** How long to wait for a first reply. A runtime may need longer to boot than any step does. */
    public static Duration bootTime(Duration stepTimeout) {
        return Comparators.max(stepTimeout, LEAST_BOOT_TIME);
    }

    /** Queues one line, which leaves no later than when {@link #receive} has to wait. Never blocks. */
    public void send(Value line) {
        unsent.writeBytes(JsonText.writeLine(line));
        if (unsent.size() >= batchBytes) {
            flush();
            batchBytes = Math.min(2 * batchBytes, LARGEST_BATCH_BYTES);
        }
    }

    /**
     * Reads the next line. On either exception below, the child has been ended.
     *
     * @param reader throws {@link IllegalArgumentException} for a line that is not protocol
     * @throws SutFailure if the child dies or the timeout passes
     * @throws NoVerdictException with the offending line
     */
    public <T> T receive(Duration timeout, Function<Value, T> reader) {
        checkState(!ended, "the process has been ended");
        byte[] line = null;
        try {
            line = lines.nextLine();
            if (line == null) {
                line = awaitLine(timeout);
            }
            return reader.apply(JsonText.parse(line));
        } catch (SutFailure e) {
            throw new SutFailure(e.kind(), secrets.scrub(String.valueOf(e.getMessage())));
        } catch (IllegalArgumentException e) {
            kill();
            throw new NoVerdictException("the SUT did not follow the protocol: "
                    + secrets.scrub(
                            e.getMessage() + (line == null ? "" : "\n  it printed: " + LineBuffer.excerpt(line))));
        }
    }

    /** False once it has been ended, by a call or by a failure in {@link #receive}. */
    public boolean isOpen() {
        return !ended;
    }

    /** Whether this JVM is on its way out, and so is ending every child. */
    public static boolean areAllEnding() {
        return ProcessTree.isShuttingDown(Duration.ZERO);
    }

    /** The last lines of its standard error. */
    public String logTail() {
        Uninterruptibles.joinUninterruptibly(logReader, ended ? SECOND.dividedBy(2) : LOG_LAG);
        return secrets.scrub(log.text());
    }

    /** Forgets what it logged before an exchange, unless that throws: then it may be why. */
    public void clearLogUnlessThrown(Runnable exchange) {
        long before = log.length();
        exchange.run();
        log.forgetUpTo(before);
    }

    /** Ends the child and its descendants now. */
    public void kill() {
        if (!ended) {
            tree.end();
            release();
        }
    }

    /** Like {@link #kill}, but by SIGKILL alone, so that it saves nothing. Returns when they are gone. */
    public void crash() {
        if (!ended) {
            tree.crash();
            release();
        }
    }

    /** Closes its input, which tells it to exit, and ends it if it has not within a second. */
    @Override
    public void close() {
        if (!ended) {
            endInput(SECOND);
            kill();
        }
    }

    /**
     * Closes its input, and ends it if it has not exited in time.
     *
     * @return whether it exited by itself
     * @throws SutFailure if it did, and with a status other than 0
     */
    @CanIgnoreReturnValue
    public boolean finish(Duration timeout) {
        boolean exited = endInput(timeout);
        if (exited && process.exitValue() != 0) {
            throw died(" at the end of its input");
        }
        kill();
        return exited;
    }

    @CanIgnoreReturnValue
    private boolean endInput(Duration timeout) {
        tree.noteDescendants();
        flush();
        outgoing.add(END);
        return exitsWithin(timeout);
    }

    private void release() {
        ended = true;
        outgoing.add(END);
        replyReader.interrupt();
    }

    /** Lets the lines that are queued leave now. */
    public void flush() {
        if (unsent.size() > 0) {
            outgoing.add(unsent.toByteArray());
            unsent.reset();
        }
    }

    private byte[] awaitLine(Duration timeout) {
        flush();
        batchBytes = FIRST_BATCH_BYTES;
        Patience patience = new Patience(timeout, tree::isHeldByDebugger);
        while (true) {
            byte[] chunk = poll(Patience.LOOK);
            long now = System.nanoTime();
            if (!answered || now - descendantsNotedAt > SECOND.toNanos()) {
                descendantsNotedAt = now;
                tree.noteDescendants();
            }
            if (chunk == null && !process.isAlive()) {
                // A descendant may be holding the pipe open.
                tree.end();
                chunk = Objects.requireNonNullElse(poll(SECOND), END);
            }
            if (chunk != null) {
                if (chunk.length == 0) {
                    throw exitsWithin(SECOND)
                            ? died("")
                            : failure(SutFailure.Kind.DIED, "the process closed its standard output");
                }
                answered = true;
                lines.add(chunk);
                byte[] line = lines.nextLine();
                if (line != null) {
                    return line;
                }
            }
            if (patience.hasRunOut()) {
                String seconds = BigDecimal.valueOf(timeout.toMillis(), 3)
                        .stripTrailingZeros()
                        .toPlainString();
                throw failure(SutFailure.Kind.HUNG, "the process hung: no reply within " + seconds + " s");
            }
        }
    }

    private byte @Nullable [] poll(Duration wait) {
        try {
            return incoming.poll(wait.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            kill();
            Thread.currentThread().interrupt();
            throw new NoVerdictException("interrupted while waiting for the SUT", e);
        }
    }

    /** A signal to the whole job reaches the child too, and maybe first. That is no failure of its own. */
    private RuntimeException died(String when) {
        int status = process.exitValue();
        String signal = TERMINAL_SIGNALS.get(status);
        // A child that handles the signal exits with any status. Shrinking a death must stay quick all the same.
        Duration lag = signal != null || status == SIGTERM_STATUS
                ? SIGNAL_LAG
                : Comparators.min(SIGNAL_LAG, Duration.ofNanos((System.nanoTime() - startedAt) / 10));
        boolean stopping = ProcessTree.isShuttingDown(lag);
        if (stopping || signal != null) {
            kill();
            return new NoVerdictException(
                    stopping ? "interrupted while waiting for the SUT" : "the SUT's process was ended by " + signal);
        }
        return failure(SutFailure.Kind.DIED, "the process died with exit status " + status + when);
    }

    private SutFailure failure(SutFailure.Kind kind, String how) {
        kill();
        byte[] partial = lines.takeUnfinished();
        return new SutFailure(
                kind, partial.length == 0 ? how : how + ", after a line with no end: " + LineBuffer.excerpt(partial));
    }

    private boolean exitsWithin(Duration timeout) {
        Patience patience = new Patience(timeout, tree::isHeldByDebugger);
        try {
            while (!process.waitFor(Patience.LOOK.toMillis(), TimeUnit.MILLISECONDS)) {
                if (patience.hasRunOut()) {
                    return false;
                }
            }
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private void writeRequests() throws IOException, InterruptedException {
        try (OutputStream input = process.getOutputStream()) {
            for (byte[] batch = outgoing.take(); batch.length > 0; batch = outgoing.take()) {
                input.write(batch);
                input.flush();
            }
        }
    }

    /** The last chunk is empty. */
    private static void readAll(InputStream pipe, Sink sink) throws IOException, InterruptedException {
        try (pipe) {
            byte[] scratch = new byte[LineBuffer.CHUNK];
            byte[] chunk;
            do {
                chunk = LineBuffer.readChunk(pipe, scratch);
                sink.accept(chunk);
            } while (chunk.length > 0);
        }
    }

    @CanIgnoreReturnValue
    private Thread pump(String name, Pump pump) {
        Thread thread = new Thread(
                () -> {
                    try {
                        pump.run();
                    } catch (IOException | InterruptedException childIsGone) {
                        // receive() finds out, and says how.
                    }
                },
                "chainstep-" + name + "-" + process.pid());
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
