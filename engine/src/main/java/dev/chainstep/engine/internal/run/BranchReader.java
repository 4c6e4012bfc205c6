package dev.chainstep.engine.internal.run;

import dev.chainstep.model.Answer;
import dev.chainstep.model.Operation;
import dev.chainstep.model.View;
import dev.chainstep.properties.invariant.BranchWriter;
import dev.chainstep.properties.report.Evidence;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.internal.json.OperationForm;
import dev.chainstep.sut.internal.json.TraceHeader;
import dev.chainstep.sut.internal.json.TraceReader;
import dev.chainstep.sut.internal.json.TraceStep;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Reads a trace without judging it. Steps that have no recorded outcome get the model's. */
final class BranchReader {
    private BranchReader() {}

    static <C extends Record, S> Evidence read(SuiteParts<C, S> suite, TraceHeader header, TraceReader reader) {
        C config = reader.at(() -> header.config(suite.model));
        View<S> view = suite.model.view();
        ModelTrack<C, S> model = new ModelTrack<>(suite.model, config);
        BranchWriter writer = new BranchWriter(
                config,
                header.support(),
                suite.model.startTime(config),
                Objects.requireNonNullElseGet(header.state(), () -> view.observe(model.state())));
        OperationForm form = new OperationForm(suite.model);
        List<Operation> operations = new ArrayList<>();
        boolean modelFollows = true;
        for (TraceStep step = reader.nextStep(form); step != null; step = reader.nextStep(form)) {
            Reply reply = step.reply();
            S before = model.state();
            Answer<S> answer = modelFollows ? model.answer(step.operation()) : null;
            if (answer instanceof Answer.Malformed<S> malformed) {
                throw reader.error(malformed.why());
            } else if (answer instanceof Answer.Exactly<S> exactly) {
                model.follow(step.operation(), exactly);
                reply = reply != null
                        ? reply
                        : Reply.of(exactly.outcome()).withChanges(view.changes(before, model.state()));
            } else {
                modelFollows = false;
            }
            if (step.error() == null) {
                if (reply == null) {
                    throw reader.error(
                            "the step has no outcome, and only a SUT can give one; record the trace with replay --record");
                }
                operations.add(step.operation());
                writer.append(step.operation(), reply);
                writer.settle();
            }
        }
        return new Evidence(writer.branch(), operations, suite.narrator);
    }
}
