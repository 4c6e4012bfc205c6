package dev.chainstep.engine.internal.adapter;

import com.google.common.collect.Maps;
import dev.chainstep.engine.internal.adapter.Checklist.Rule;
import dev.chainstep.engine.internal.adapter.Tap.Sample;
import dev.chainstep.model.Key;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Value;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.sut.Following;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.SutFailure;
import dev.chainstep.sut.internal.PipelinedSut;
import dev.chainstep.sut.internal.json.JsonText;
import dev.chainstep.sut.internal.json.TraceHeader;
import dev.chainstep.sut.internal.process.ChildProcess;
import dev.chainstep.sut.internal.process.CommandWords;
import dev.chainstep.sut.process.ProcessSut;
import io.vavr.CheckedRunnable;
import io.vavr.control.Try;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs a short search on a process, and then probes it with one of that search's traces. */
public final class Examiner<C extends Record> {
    private final Suite<C, ?> suite;
    private final List<String> command;
    private final RunOptions options;
    private final Duration timeout;
    private final Checklist checklist = new Checklist();

    public Examiner(Suite<C, ?> suite, String command, RunOptions options) {
        this.suite = suite;
        this.command = CommandWords.split(command);
        this.options = options.withShrinkTime(Duration.ZERO).keepingGoing().withoutSaving();
        timeout = options.stepTimeout();
    }

    public Checklist examine() {
        Tap<C> tap = new Tap<>(open(), checklist);
        search(tap);
        Sample<C> sample = tap.longest();
        if (sample != null) {
            Following follows = tap.support().follows();
            if (!tap.picks() && (follows == null || follows.lagMillis() == 0)) {
                repeat(sample);
            }
            Value header = TraceHeader.of(model(), sample.config()).write(model());
            check(Rule.DECLINES, () -> expectDeclined(header, "chainstep", Value.of(TraceHeader.FORMAT_VERSION + 1)));
            check(Rule.DECLINES, () -> expectDeclined(header, "system", Value.of("another")));
            check(Rule.EXITS, () -> expectExit(header));
        }
        return checklist;
    }

    private void search(Tap<C> tap) {
        SystemResult result;
        try {
            result = suite.withSut(() -> tap).run(options);
        } catch (NoVerdictException e) {
            noVerdict(e);
            return;
        }
        result.unchecked().forEach(checklist::leavesOut);
        for (Finding finding : result.findings()) {
            if (finding.failure().error() == null) {
                checklist.broke(
                        Rule.AGREES,
                        finding.property() + ": " + finding.failure().message());
            }
        }
        if (result.passed()) {
            checklist.tried(Rule.AGREES);
        } else if (result.noVerdict() != null) {
            noVerdict(new NoVerdictException(result.noVerdict()));
        }
    }

    /** It needs no word if a broken rule explains it. */
    private void noVerdict(NoVerdictException why) {
        if (checklist.passed() && !checklist.kept(Rule.STARTS)) {
            throw why;
        } else if (checklist.passed()) {
            checklist.broke(Rule.AGREES, "no verdict: " + why.getMessage());
        }
    }

    /** Runs a trace three times in one process: the second time after a reset, and the third all at once. */
    private void repeat(Sample<C> sample) {
        PipelinedSut<C> process = open();
        List<Moment> first = new ArrayList<>();
        check(Rule.FORGETS, () -> {
            first.addAll(play(process, sample, false));
            expectSame(first, play(process, sample, false));
        });
        if (checklist.kept(Rule.FORGETS) && sample.operations().size() > 1) {
            check(Rule.READS_AHEAD, () -> expectSame(first, play(process, sample, true)));
        }
        new Tap<>(process, checklist).close();
    }

    /** A step's outcome and the whole observation after it, which are the same however they were reported. */
    private record Moment(String outcome, Map<Key, Value> state) {}

    private List<Moment> play(PipelinedSut<C> process, Sample<C> sample, boolean atOnce) throws Exception {
        process.start(sample.config());
        Map<Key, Value> state = process.observe().toMap();
        List<Moment> moments = new ArrayList<>(List.of(new Moment("", state)));
        for (Operation operation : atOnce ? sample.operations() : List.<Operation>of()) {
            process.send(operation);
        }
        for (Operation operation : sample.operations()) {
            Reply reply = atOnce ? process.receive() : process.perform(operation);
            state = reply.state() == null
                    ? new LinkedHashMap<>(state)
                    : reply.state().toMap();
            if (reply.changes() != null) {
                reply.changes().applyTo(state);
            }
            moments.add(new Moment(reply.outcome().name(), state));
        }
        return moments;
    }

    private static void expectSame(List<Moment> first, List<Moment> second) {
        for (int step = 0; step < first.size(); step++) {
            Moment was = first.get(step);
            Moment is = second.get(step);
            if (!was.equals(is)) {
                throw wrong("the same trace went otherwise " + (step == 0 ? "from its start" : "at step " + step)
                        + ", with the first run on the left: "
                        + (was.outcome.equals(is.outcome)
                                ? Maps.difference(was.state, is.state)
                                : was.outcome + ", " + is.outcome));
            }
        }
    }

    private void expectDeclined(Value header, String field, Value other) {
        Map<String, Value> fields = new LinkedHashMap<>(header.asObject());
        fields.put(field, other);
        try (ChildProcess child = ChildProcess.start(command)) {
            if (greet(child, Value.object(fields)).asFields().get("declined") == null) {
                throw wrong("a header with \"" + field + "\":" + JsonText.write(other)
                        + " should get {\"declined\":\"why\"}");
            }
        }
    }

    private void expectExit(Value header) {
        try (ChildProcess child = ChildProcess.start(command)) {
            Value unused = greet(child, header);
            if (!child.finish(timeout)) {
                throw wrong("it still ran after the step timeout, for which every run will wait");
            }
        }
    }

    private Value greet(ChildProcess child, Value header) {
        child.send(header);
        return child.receive(ChildProcess.bootTime(timeout), Value::asFields);
    }

    private void check(Rule rule, CheckedRunnable probe) {
        checklist.tried(rule);
        Try.run(probe).onFailure(problem -> checklist.broke(rule, String.valueOf(problem.getMessage())));
    }

    private static SutFailure wrong(String how) {
        return new SutFailure(SutFailure.Kind.ERROR, how);
    }

    private Model<C, ?> model() {
        return suite.model();
    }

    private PipelinedSut<C> open() {
        return (PipelinedSut<C>)
                Try.of(ProcessSut.factory(model(), command, timeout)::open).get();
    }
}
