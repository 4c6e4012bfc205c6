package dev.chainstep.engine.internal.run;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import dev.chainstep.model.Creation;
import dev.chainstep.model.Key;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.Value;
import dev.chainstep.properties.invariant.BranchWriter;
import dev.chainstep.properties.invariant.Breach;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.report.Difference;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.internal.json.TraceHeader;
import dev.chainstep.sut.internal.json.TraceStep;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Compares a SUT with a recording, step by step. Neither the model's rules nor the requirements have a say. */
final class GoldenRun<C extends Record> {
    static final String PROPERTY = "golden";

    private static final Breach BREACH = new Breach(PROPERTY, "The SUT does what the recording shows.", "");

    private final Session<C, ?> session;
    private final C config;
    private final BranchWriter actual;
    private final BranchWriter recorded;
    private final List<Operation> operations = new ArrayList<>();
    private @Nullable Failure failure;

    GoldenRun(Session<C, ?> session, C config, TraceHeader header) {
        this.session = session;
        this.config = config;
        actual = session.startSut(config);
        Observation first = new Observation();
        actual.branch().observation().forEach(first::put);
        recorded = new BranchWriter(config, header.support(), 0, Objects.requireNonNullElse(header.state(), first));
        conclude(differences(actual.branch().observation()));
    }

    boolean hasFailed() {
        return failure != null;
    }

    void perform(TraceStep line) {
        Operation operation = line.operation();
        if (!actual.branch().support().takes(operation)) {
            throw new Unfit(Gaps.notTaken(operation), false);
        }
        operations.add(operation);
        Reply expected = line.reply();
        try {
            Reply reply =
                    session.sut.perform(session.usesRefs ? Bindings.resolve(operation, actual.branch()) : operation);
            Step step = actual.append(operation, reply);
            if (expected == null) {
                conclude(List.of(new Difference(
                        "outcome",
                        "error",
                        Value.of("error"),
                        Value.of(reply.outcome().name()))));
                return;
            }
            recorded.append(operation, expected);
            // A recording that gives no reason matches any, and ids that the SUT picks differ from run to run.
            Outcome outcome = expected.outcome().matches(reply.outcome()) ? reply.outcome() : expected.outcome();
            List<Difference> ofReply =
                    session.comparison.ofReply(outcome, operation instanceof Creation ? null : expected.result(), step);
            List<Difference> ofKeys = differences(actual.branch().observation());
            conclude(Comparison.both(
                    ofReply,
                    ofKeys.isEmpty() && reply.state() == null
                            ? differences(session.sut.observe().toMap())
                            : ofKeys));
            if (failure == null) {
                actual.settle();
                recorded.settle();
            }
        } catch (SutDriver.Failed e) {
            failure = Failure.of(operations.size(), e.error, Failure.ShownBy.STEPS);
        }
    }

    Execution<C> hung(Watchdog.Hang hang) {
        failure = hang.at(operations.size());
        return execution();
    }

    Execution<C> execution() {
        return new Execution<>(
                new TestCase<>(config, operations, null),
                operations,
                actual.branch(),
                failure,
                failure == null ? "" : session.sut.logTail());
    }

    private List<Difference> differences(Map<Key, Value> seen) {
        Map<Key, Value> comparable = Maps.filterKeys(seen, recorded.branch().support()::reports);
        return session.comparison.ofWhole(
                recorded.branch().observation(), comparable, actual.branch().support());
    }

    private void conclude(List<Difference> differences) {
        if (!differences.isEmpty()) {
            failure = new Failure(
                    operations.size(),
                    ImmutableList.of(BREACH),
                    ImmutableList.copyOf(differences),
                    "recording",
                    Failure.ShownBy.STEPS,
                    null);
        }
    }
}
