package dev.chainstep.engine.internal.run;

import dev.chainstep.model.Model;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Value;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.internal.json.RecordForm;
import dev.chainstep.sut.internal.json.TraceHeader;
import dev.chainstep.sut.internal.json.TraceStep;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns what a SUT did into the lines of a trace file. */
public final class Recordings {
    private Recordings() {}

    public static Stream<Value> lines(
            Model<?, ?> model, Execution<?> execution, @Nullable String name, @Nullable Value meta) {
        Branch branch = execution.branch();
        TraceHeader header = new TraceHeader(
                model.name(),
                RecordForm.valueOf(branch.config()),
                changes(branch.genesis()),
                name,
                null,
                branch.support(),
                meta);
        return Stream.concat(
                Stream.of(header.write(model)),
                IntStream.range(0, execution.operations().size())
                        .mapToObj(index -> step(execution, index).write()));
    }

    private static TraceStep step(Execution<?> execution, int index) {
        Operation operation = execution.operations().get(index);
        Failure failure = execution.failure();
        if (failure != null && failure.error() != null && failure.step() == index + 1) {
            return new TraceStep(operation, null, failure.error().text());
        }
        Step step = execution.branch().history().get(index);
        return new TraceStep(operation, new Reply(step.outcome(), changes(step), null, step.result()), null);
    }

    private static Observation changes(Step step) {
        Observation changes = new Observation();
        step.transitions().forEach(transition -> changes.put(transition.key(), transition.to()));
        return changes;
    }
}
