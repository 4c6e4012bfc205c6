package dev.chainstep.sut.internal.json;

import static com.google.common.base.Preconditions.checkArgument;

import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.Value;
import dev.chainstep.sut.Reply;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One step line. With a reply or an error it is a recording of what a system did, and with neither a script.
 *
 * @param reply always with changes
 * @param error how the SUT threw, died or hung here
 */
public record TraceStep(
        Operation operation,
        @Nullable Reply reply,
        @Nullable String error) {
    private static final List<String> FIELDS = List.of("do", "outcome", "except", "changes", "result", "error");

    /** Throws {@link IllegalArgumentException} with the cause. */
    public static TraceStep read(Value line, OperationForm operations) {
        LineFields fields = new LineFields(line, FIELDS);
        Operation operation = operations.read(fields.required("do", value -> value));
        Outcome outcome = fields.optional("outcome", LineFields::outcome);
        List<Outcome> except = fields.optional(
                "except",
                list -> list.asList().stream().map(LineFields::outcome).toList());
        if (except != null) {
            checkArgument(Outcome.REJECTED.equals(outcome), "\"except\" needs the outcome \"rejected\" beside it");
            outcome = Outcome.rejectedExcept(except);
        }
        String error = fields.optional("error", Value::asText);
        Observation changes = fields.observation("changes");
        Value result = fields.optional("result", value -> value);
        if (outcome == null) {
            checkArgument(
                    changes == null && result == null, "\"changes\" and \"result\" need an \"outcome\" beside them");
            return new TraceStep(operation, null, error);
        }
        checkArgument(error == null, "a step has an \"outcome\" or an \"error\", not both");
        return new TraceStep(
                operation, new Reply(outcome, changes == null ? new Observation() : changes, null, result), null);
    }

    public Value write() {
        Map<String, Value> line = new LinkedHashMap<>();
        line.put("do", OperationForm.write(operation));
        if (reply != null) {
            line.put("outcome", Value.of(reply.outcome().name()));
            if (!reply.outcome().except().isEmpty()) {
                line.put("except", Value.from(reply.outcome().except()));
            }
            Optional.ofNullable(reply.changes())
                    .filter(changes -> changes.size() > 0)
                    .ifPresent(changes -> line.put("changes", LineFields.write(changes)));
            Optional.ofNullable(reply.result()).ifPresent(result -> line.put("result", result));
        } else if (error != null) {
            line.put("error", Value.of(error));
        }
        return Value.object(line);
    }
}
