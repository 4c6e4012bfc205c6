package dev.chainstep.engine.internal.files;

import dev.chainstep.engine.internal.run.ModelTrack;
import dev.chainstep.model.Answer;
import dev.chainstep.model.Observation;
import dev.chainstep.properties.Blueprint;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.internal.json.OperationForm;
import dev.chainstep.sut.internal.json.TraceStep;
import java.util.Objects;

/** Reads a trace without judging it, for {@code explain}. Steps that have no recorded outcome get the model's. */
public final class BranchReader {
    private BranchReader() {}

    public static <C extends Record, S> Branch read(Blueprint<C, S> suite, FileTrace trace) {
        C config = trace.config(suite.model());
        ModelTrack<S> model = suite.hasModel() ? new ModelTrack<>(suite.model(), config) : null;
        Branch.Writer writer = new Branch.Writer(
                config,
                trace.header().support(),
                suite.model().startTime(config),
                Objects.requireNonNullElseGet(trace.firstState(suite), Observation::new));
        OperationForm form = new OperationForm(suite.model());
        for (TraceStep step = trace.next(form); step != null; step = trace.next(form)) {
            Reply reply = step.reply();
            Answer<S> answer = model == null ? null : model.answer(step.operation());
            if (answer instanceof Answer.Malformed<S> malformed) {
                throw trace.reader().error(malformed.why());
            } else if (model != null && answer instanceof Answer.Exactly<S> exactly) {
                S before = model.state();
                model.follow(step.operation(), exactly);
                reply = reply != null
                        ? reply
                        : Reply.of(exactly.outcome())
                                .withChanges(suite.model().view().changes(before, model.state()));
            } else {
                model = null;
            }
            if (step.error() == null) {
                if (reply == null) {
                    throw trace.reader()
                            .error(
                                    "the step has no outcome, and only a SUT can give one; record the trace with replay --record");
                }
                writer.append(step.operation(), reply);
                writer.settle();
            }
        }
        return writer.branch();
    }
}
