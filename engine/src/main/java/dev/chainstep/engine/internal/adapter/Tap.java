package dev.chainstep.engine.internal.adapter;

import dev.chainstep.engine.internal.adapter.Checklist.Rule;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.sut.DeclinedException;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Support;
import dev.chainstep.sut.Sut;
import dev.chainstep.sut.SutFailure;
import dev.chainstep.sut.internal.SelfTimed;
import dev.chainstep.sut.internal.json.JsonText;
import dev.chainstep.sut.internal.json.OperationForm;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Stands between a search and a process. It sends one request at a time, so that a wrong reply is put down to its
 * request, and lets the search go on after it.
 */
final class Tap<C> implements Sut<C>, SelfTimed {
    /** The steps of a trace that the process answered. */
    record Sample<C>(C config, List<Operation> operations) {}

    private final Sut<C> process;
    private final Checklist checklist;
    private final Set<String> wronglyAnswered = new HashSet<>();
    private List<Operation> answered = new ArrayList<>();
    private @Nullable Sample<C> current;
    private @Nullable Sample<C> longest;
    private boolean picks;

    Tap(Sut<C> process, Checklist checklist) {
        this.process = process;
        this.checklist = checklist;
    }

    /** Null if the process started no trace. */
    @Nullable
    Sample<C> longest() {
        return longest;
    }

    /** Whether it returned a result. It may then pick another in a second run, to which later steps would refer. */
    boolean picks() {
        return picks;
    }

    @Override
    public void start(C config) throws Exception {
        try {
            process.start(config);
        } catch (DeclinedException e) {
            checklist.leavesOut("it declines some configs: " + e.getMessage());
            throw e;
        } catch (NoVerdictException | SutFailure e) {
            boolean neverRan = e.getCause() instanceof IOException;
            if (!neverRan) {
                checklist.broke(Rule.STARTS, String.valueOf(e.getMessage()));
            }
            throw e;
        }
        checklist.tried(Rule.STARTS);
        checklist.tried(Rule.NAMES);
        process.notes().forEach(note -> checklist.broke(Rule.NAMES, note));
        answered = new ArrayList<>();
        current = new Sample<>(config, answered);
        longest = longest == null ? current : longest;
    }

    @Override
    public Reply perform(Operation operation) throws Exception {
        String action = Operation.nameOf(operation);
        Reply reply = ask(
                action,
                () -> "{\"do\":" + JsonText.write(OperationForm.writeRequest(operation)) + "}",
                () -> process.perform(operation));
        if (reply.outcome().equals(Outcome.REJECTED)) {
            checklist.leavesOut("it gives no reason for some rejections, so only acceptance is compared there");
        }
        picks |= reply.result() != null;
        answered.add(operation);
        longest = longest == null || answered.size() > longest.operations.size() ? current : longest;
        return reply;
    }

    @Override
    public Observation observe() throws Exception {
        return ask("", () -> "{\"observe\":true}", process::observe);
    }

    /** One wrong reply is shown for each kind of request. */
    private <T> T ask(String kind, Supplier<String> request, Callable<T> exchange) throws Exception {
        try {
            T reply = exchange.call();
            if (!kind.isEmpty()) {
                checklist.tried(Rule.ANSWERS);
            }
            return reply;
        } catch (NoVerdictException | SutFailure e) {
            if (wronglyAnswered.add(kind)) {
                checklist.broke(
                        Rule.ANSWERS,
                        "request: " + request.get() + "\n  " + e.getMessage() + "\n"
                                + logTail().replaceAll("(?m)^(?=.)", "  | "));
            }
            throw new SutFailure(SutFailure.Kind.ERROR, kind);
        }
    }

    @Override
    public Support support() {
        return process.support();
    }

    @Override
    public String logTail() {
        return process.logTail();
    }

    @Override
    public void close() {
        try {
            process.close();
        } catch (NoVerdictException | SutFailure e) {
            // After another breach, this may be no more than its effect.
            if (checklist.passed()) {
                checklist.broke(Rule.EXITS, String.valueOf(e.getMessage()));
            }
        }
    }
}
