package dev.chainstep.sut.process;

import static com.google.common.base.Preconditions.checkArgument;

import dev.chainstep.model.Fields;
import dev.chainstep.model.Model;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Value;
import dev.chainstep.sut.DeclinedException;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Support;
import dev.chainstep.sut.SutFailure;
import dev.chainstep.sut.internal.json.LineFields;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The lines that a process answers with. Reading throws {@link IllegalArgumentException} with the cause. */
final class Replies {
    private static final String STATE = "state";
    private static final String CHANGES = "changes";
    private static final String OUTCOME = "outcome";
    private static final String RESULT = "result";
    private static final String ERROR = "error";
    private static final String DECLINED = "declined";
    private static final List<String> HEADER_FIELDS = List.of(STATE, DECLINED, "actions", "observes", "follows", ERROR);
    private static final List<String> STEP_FIELDS = List.of(OUTCOME, CHANGES, STATE, RESULT, ERROR);
    private static final List<String> OBSERVE_FIELDS = List.of(STATE, ERROR);

    record Started(Observation state, Support support) {}

    private Replies() {}

    /** Throws {@link DeclinedException} if the reply says so. */
    static Started readStarted(Value line) {
        LineFields fields = fields(line, HEADER_FIELDS);
        String declined = fields.optional(DECLINED, Value::asText);
        if (declined != null) {
            throw new DeclinedException(declined);
        }
        return new Started(state(fields), fields.support(Support.DEFAULT));
    }

    /** Has neither changes nor a state if the line has none. */
    static Reply readStep(Value line) {
        LineFields fields = fields(line, STEP_FIELDS);
        Observation changes = fields.observation(CHANGES);
        Observation state = fields.observation(STATE);
        checkArgument(changes == null || state == null, "a reply has \"changes\" or \"state\", not both");
        return new Reply(
                fields.required(OUTCOME, LineFields::outcome), changes, state, fields.optional(RESULT, value -> value));
    }

    static Observation readObserved(Value line) {
        return state(fields(line, OBSERVE_FIELDS));
    }

    /** Throws {@link SutFailure} for a reply that reports an error. */
    private static LineFields fields(Value line, List<String> known) {
        LineFields fields = new LineFields(line, known);
        String error = fields.optional(ERROR, Value::toString);
        if (error != null) {
            throw new SutFailure(SutFailure.Kind.ERROR, error);
        }
        return fields;
    }

    private static Observation state(LineFields fields) {
        return fields.required(STATE, LineFields::observation);
    }

    static Value started(Started started, Model<?, ?> model) {
        Map<String, Value> line = new LinkedHashMap<>(observed(started.state()).asObject());
        LineFields.write(started.support(), Support.DEFAULT, model, line);
        return Value.object(line);
    }

    static Value step(Reply reply) {
        Fields.Builder line = new Fields.Builder();
        line.put(OUTCOME, Value.of(reply.outcome().name()));
        Optional.ofNullable(reply.changes()).ifPresent(changes -> line.put(CHANGES, LineFields.write(changes)));
        Optional.ofNullable(reply.state()).ifPresent(state -> line.put(STATE, LineFields.write(state)));
        Optional.ofNullable(reply.result()).ifPresent(result -> line.put(RESULT, result));
        return line.build();
    }

    static Value observed(Observation state) {
        return Value.object(Map.of(STATE, LineFields.write(state)));
    }

    static Value declined(String why) {
        return Value.object(Map.of(DECLINED, Value.of(why)));
    }

    static Value error(String what) {
        return Value.object(Map.of(ERROR, Value.of(what)));
    }
}
