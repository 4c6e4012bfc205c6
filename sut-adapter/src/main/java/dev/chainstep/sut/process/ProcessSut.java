package dev.chainstep.sut.process;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.auto.service.AutoService;
import com.google.common.collect.ImmutableMap;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.model.Model;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Value;
import dev.chainstep.sut.DeclinedException;
import dev.chainstep.sut.Following;
import dev.chainstep.sut.Names;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Support;
import dev.chainstep.sut.SutFactory;
import dev.chainstep.sut.SutFailure;
import dev.chainstep.sut.SutProvider;
import dev.chainstep.sut.internal.PipelinedSut;
import dev.chainstep.sut.internal.SelfTimed;
import dev.chainstep.sut.internal.json.OperationForm;
import dev.chainstep.sut.internal.json.TraceHeader;
import dev.chainstep.sut.internal.process.ChildProcess;
import dev.chainstep.sut.internal.process.CommandSecrets;
import dev.chainstep.sut.internal.process.CommandWords;
import dev.chainstep.sut.internal.process.ProcessTree;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A SUT in another process, which speaks the process protocol. The process lives across traces, and is started anew
 * after it dies or hangs.
 */
public final class ProcessSut<C extends Record> implements PipelinedSut<C>, SelfTimed {
    /** Requests sent past a failing step are wasted, so a slow SUT is sent fewer ahead. */
    private static final long NANOS_AHEAD = Duration.ofMillis(20).toNanos();

    private static final Duration LOG_LAG = Duration.ofMillis(20);
    private static final int LARGEST_WINDOW = 256;
    private static final Value OBSERVE = Value.object(Map.of("observe", Value.of(true)));

    private final Model<C, ?> model;
    private final List<String> command;
    private final Duration stepTimeout;
    private final Set<String> notes = new LinkedHashSet<>();
    private @Nullable ChildProcess child;
    private @Nullable Value header;
    private @Nullable Support support;
    private @Nullable Observation knownState;
    private boolean sendsChanges;
    private boolean reportedError;
    private boolean declined;
    private int unanswered;
    private boolean observeSent;
    private long meanWaitNanos = NANOS_AHEAD / 4;

    /** {@code --sut exec:COMMAND}. */
    @AutoService(SutProvider.class)
    public static final class Provider implements SutProvider {
        @Override
        public String name() {
            return "exec";
        }

        @Override
        public SutFactory<?> factory(Request request) {
            SutFactory<?> factory = ProcessSut.factory(request.model(), request.argument(), request.stepTimeout());
            // Two processes may share a port or a folder, unless the user says that they do not.
            return request.parallel() ? SutFactory.ofIsolated(factory) : factory;
        }
    }

    private ProcessSut(Model<C, ?> model, List<String> command, Duration stepTimeout) {
        this.model = model;
        this.command = List.copyOf(command);
        this.stepTimeout = stepTimeout;
    }

    /** Each SUT runs the command, which is split as by {@link CommandWords#split}, in a process of its own. */
    public static <C extends Record> SutFactory<C> factory(Model<C, ?> model, String command, Duration stepTimeout) {
        return factory(model, CommandWords.split(command), stepTimeout);
    }

    public static <C extends Record> SutFactory<C> factory(
            Model<C, ?> model, List<String> command, Duration stepTimeout) {
        SutFactory<C> factory = () -> new ProcessSut<>(model, command, stepTimeout);
        return factory.named(CommandSecrets.nameOf(command));
    }

    /** What files hold of a command: its program, and a marked gap with a digest for its arguments. */
    public static String nameOf(String command) {
        return CommandSecrets.nameOf(CommandWords.split(command));
    }

    /** Ends with this JVM every process that it starts, as is done for these SUTs. For a JVM that is Chainstep's alone. */
    public static void endAllDescendantsAtExit() {
        ProcessTree.ownThisJvm();
    }

    @Override
    public void start(C config) {
        header = TraceHeader.of(model, config).write(model);
        try {
            if (!reset()) {
                boot();
            }
        } catch (DeclinedException e) {
            declined = true;
            throw e;
        }
    }

    /** Starts a trace in the process that ran the last. False if there is none, or it has left after a failure. */
    private boolean reset() {
        discardUnanswered();
        if (child == null || !child.isOpen()) {
            return false;
        }
        try {
            child.clearLogUnlessThrown(() -> begin(stepTimeout));
            return true;
        } catch (SutFailure failure) {
            child.kill();
            if (reportedError || declined) {
                // Exiting after either is usual.
                return false;
            }
            throw new SutFailure(failure.kind(), withLog("asked for a reset after a trace: " + failure.getMessage()));
        }
    }

    private void boot() {
        child = ChildProcess.start(command);
        try {
            begin(ChildProcess.bootTime(stepTimeout));
        } catch (SutFailure failure) {
            child().kill();
            String hint = failure.kind() == SutFailure.Kind.HUNG ? " (does it flush its output after each reply?)" : "";
            throw new NoVerdictException(
                    withLog("the SUT could not start a trace: " + failure.getMessage() + hint), failure);
        }
    }

    /** For a failure outside a step, which has no report to show the log. */
    private String withLog(String message) {
        String log = logTail();
        return log.isEmpty()
                ? message
                : message + "\n  the end of its log:\n" + log.indent(4).stripTrailing();
    }

    private void discardUnanswered() {
        while ((unanswered > 0 || observeSent) && child().isOpen()) {
            try {
                Object unused = unanswered > 0 ? receive() : observe();
            } catch (SutFailure pastTheEndOfTheTrace) {
                // The trace had already ended, so this request was never part of it.
            }
        }
        unanswered = 0;
        observeSent = false;
    }

    private void begin(Duration timeout) {
        child().send(requireNonNull(header));
        Replies.Started started = child().receive(timeout, line -> {
            Replies.Started read = Replies.readStarted(line);
            checkArgument(
                    support == null || support.equals(read.support()),
                    "\"actions\", \"observes\" and \"follows\" must be the same for every trace");
            return read;
        });
        if (support == null) {
            noteUnknownActions(started.support());
        }
        support = started.support();
        knownState = started.state();
        reportedError = false;
        declined = false;
    }

    private void noteUnknownActions(Support declared) {
        Set<String> known = model.carried().operationsByName().keySet();
        for (String action : Objects.requireNonNullElse(declared.ownActions(), known)) {
            if (!known.contains(action)) {
                notes.add("it lists an " + Names.unknown("action", action, known));
            }
        }
    }

    @Override
    public int window() {
        return (int) Math.max(1, Math.min(LARGEST_WINDOW, NANOS_AHEAD / (meanWaitNanos + 1)));
    }

    @Override
    public void send(Operation operation) {
        child().send(Value.object(ImmutableMap.of("do", OperationForm.writeRequest(operation))));
        unanswered++;
    }

    @Override
    @CanIgnoreReturnValue
    public Reply receive() {
        checkState(unanswered > 0, "no request is waiting for a reply");
        unanswered--;
        long start = System.nanoTime();
        Reply reply = nextLine(Replies::readStep);
        meanWaitNanos += (System.nanoTime() - start - meanWaitNanos) / 32;
        if (reply.changes() != null) {
            sendsChanges = true;
            knownState = null;
        } else if (reply.state() != null) {
            knownState = reply.state();
        } else {
            // A SUT that keeps track of its changes may have missed one, so it is asked again.
            knownState = sendsChanges ? null : knownState;
            return reply.withChanges(new Observation());
        }
        return reply;
    }

    @Override
    public void expectObserve() {
        if (sendsChanges && !observeSent) {
            child().send(OBSERVE);
            child().flush();
            observeSent = true;
        }
    }

    @Override
    public Observation observe() {
        checkState(unanswered == 0, "some replies have not been received");
        Following follows = support().follows();
        if (!observeSent && knownState != null && (follows == null || follows.lagMillis() == 0)) {
            return knownState;
        } else if (!observeSent) {
            child().send(OBSERVE);
        }
        observeSent = false;
        return nextLine(Replies::readObserved);
    }

    private <T> T nextLine(Function<Value, T> reader) {
        try {
            return child().receive(stepTimeout, reader);
        } catch (SutFailure failure) {
            reportedError = true;
            throw failure;
        }
    }

    @Override
    public Support support() {
        return Objects.requireNonNullElse(support, Support.DEFAULT);
    }

    @Override
    public String logTail() {
        if (child != null && child.isOpen() && reportedError) {
            // The stack trace that explains an error travels on another pipe.
            Uninterruptibles.sleepUninterruptibly(LOG_LAG);
        }
        return child == null ? "" : child.logTail();
    }

    @Override
    public List<String> notes() {
        return List.copyOf(notes);
    }

    /** @throws SutFailure if the process did not outlive its last reply, or exits with a status other than 0 */
    @Override
    public void close() {
        try (ChildProcess last = child) {
            if (last != null && !reportedError && !declined && !ChildProcess.areAllEnding() && takesAnotherTrace()) {
                finish(last);
            }
        }
    }

    private void finish(ChildProcess last) {
        try {
            last.finish(stepTimeout);
        } catch (SutFailure failure) {
            throw new SutFailure(failure.kind(), withLog(String.valueOf(failure.getMessage())));
        }
    }

    /** Only an answer shows that it still lives. And thus the replay of one trace shows a failure of its reset. */
    private boolean takesAnotherTrace() {
        try {
            return reset();
        } catch (DeclinedException alive) {
            return true;
        }
    }

    private ChildProcess child() {
        return requireNonNull(child, "no trace has been started");
    }
}
