package dev.chainstep.sut.internal.json;

import dev.chainstep.model.Fields;
import dev.chainstep.model.Model;
import dev.chainstep.model.Numeral;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Value;
import dev.chainstep.model.internal.schema.Schemas;
import dev.chainstep.sut.Support;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * The line that starts a trace.
 *
 * @param state the whole observation before the first step
 * @param meta an object of the writer's own, on which no verdict depends
 */
public record TraceHeader(
        String system,
        Value config,
        @Nullable Observation state,
        @Nullable String name,
        @Nullable String note,
        Support support,
        @Nullable Value meta) {
    public static final int FORMAT_VERSION = 1;

    private static final String VERSION_FIELD = "chainstep";
    private static final List<String> FIELDS = List.of(
            VERSION_FIELD, "system", "config", "state", "name", "note", "actions", "observes", "follows", "meta");

    /** Whether a line is meant as a header, valid or not. */
    public static boolean isHeader(Value line) {
        Fields fields = line.asFields();
        return fields.get("do") == null && (fields.get(VERSION_FIELD) != null || fields.get("system") != null);
    }

    public static TraceHeader of(Model<?, ?> model, Record config) {
        return new TraceHeader(model.name(), RecordForm.valueOf(config), null, null, null, Support.EVERYTHING, null);
    }

    /** Throws {@link IllegalArgumentException} with the cause. */
    public static TraceHeader read(Value line) {
        // First, because a later format may have fields that this one would call typos.
        Value version = line.asFields().get(VERSION_FIELD);
        if (version != null && !version.equals(Value.of(FORMAT_VERSION))) {
            boolean newer =
                    version instanceof Numeral && version.asRatio().compareTo(BigFraction.of(FORMAT_VERSION)) > 0;
            throw new IllegalArgumentException("format version " + version
                    + (newer ? " is newer than this Chainstep, which reads " : " does not exist; expected ")
                    + FORMAT_VERSION);
        }
        LineFields fields = new LineFields(line, FIELDS);
        fields.required(VERSION_FIELD, Value::asLong);
        return new TraceHeader(
                fields.required("system", Value::asText),
                fields.required("config", value -> value),
                fields.observation("state"),
                fields.optional("name", Value::asText),
                fields.optional("note", Value::asText),
                fields.support(Support.EVERYTHING),
                fields.optional("meta", Value::asFields));
    }

    /** Throws {@link IllegalArgumentException} with the cause. */
    public <C extends Record> C config(Model<C, ?> model) {
        try {
            return model.configType().cast(Forms.TRACE.read(Schemas.configOf(model), config));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("invalid config: " + e.getMessage(), e);
        }
    }

    public Value write(Model<?, ?> model) {
        Map<String, Value> line = new LinkedHashMap<>();
        line.put(VERSION_FIELD, Value.of(FORMAT_VERSION));
        line.put("system", Value.of(system));
        Optional.ofNullable(name).ifPresent(text -> line.put("name", Value.of(text)));
        Optional.ofNullable(note).ifPresent(text -> line.put("note", Value.of(text)));
        line.put("config", config);
        Optional.ofNullable(state).ifPresent(whole -> line.put("state", LineFields.write(whole)));
        LineFields.write(support, Support.EVERYTHING, model, line);
        Optional.ofNullable(meta).ifPresent(object -> line.put("meta", object));
        return Value.object(line);
    }
}
