package dev.chainstep.sut.internal.json;

import com.google.common.collect.Lists;
import dev.chainstep.model.Fields;
import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Model;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.Value;
import dev.chainstep.model.Value.WrongValueException;
import dev.chainstep.model.internal.RecentResults;
import dev.chainstep.sut.Following;
import dev.chainstep.sut.Names;
import dev.chainstep.sut.Support;
import java.text.Normalizer;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The fields of one line of a trace or of the process protocol, where a name that is not known is an error. */
public final class LineFields {
    /** Nothing, or such as "OK" and "ok.", which would otherwise be read as a reason for rejection. */
    private static final Pattern NEARLY_OK = Pattern.compile("(?i)[^\\p{L}\\p{N}]*+(ok[^\\p{L}\\p{N}]*+)?");

    private static final int LONGEST_KEPT = 100;
    private static final RecentResults<String, Outcome> OUTCOMES = new RecentResults<>(9, LineFields::outcomeNamed);

    private final Fields fields;

    /** This and every reader throws {@link IllegalArgumentException} with the cause. */
    public LineFields(Value line, List<String> known) {
        fields = line.asFields();
        for (int i = 0; i < fields.size(); i++) {
            String name = fields.nameAt(i);
            if (!known.contains(name)) {
                throw new IllegalArgumentException(Names.unknown("field", name, known));
            }
        }
    }

    /** Null if the field is absent or JSON's null. */
    public <T> @Nullable T optional(String name, Function<Value, T> reader) {
        Value value = fields.get(name);
        try {
            return value == null || value instanceof Value.Null ? null : reader.apply(value);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(name + ": " + e.getMessage(), e);
        }
    }

    public <T> T required(String name, Function<Value, T> reader) {
        T read = optional(name, reader);
        if (read == null) {
            throw new IllegalArgumentException("the field \"" + name + "\" is missing");
        }
        return read;
    }

    public @Nullable Observation observation(String name) {
        return optional(name, LineFields::observation);
    }

    public static Observation observation(Value object) {
        Observation observation = new Observation();
        Fields fields = object.asFields();
        for (int i = 0; i < fields.size(); i++) {
            Value value = fields.valueAt(i);
            observation.put(Key.of(fields.nameAt(i)), value instanceof Value.Null ? null : value);
        }
        return observation;
    }

    public static Outcome outcome(Value text) {
        String name = text.asText();
        return name.length() <= LONGEST_KEPT ? OUTCOMES.get(name) : outcomeNamed(name);
    }

    private static Outcome outcomeNamed(String name) {
        if (name.equals(Outcome.OK.name())) {
            return Outcome.OK;
        } else if (NEARLY_OK
                .matcher(Normalizer.normalize(name, Normalizer.Form.NFKC))
                .matches()) {
            throw new WrongValueException("\"ok\", or the reason for a rejection", Value.of(name));
        }
        return new Outcome(name);
    }

    /** What {@code actions}, {@code observes} and {@code follows} say, with {@code absent} for the actions if they are not listed. */
    public Support support(Support absent) {
        Function<Value, String[]> texts =
                list -> list.asList().stream().map(Value::asText).toArray(String[]::new);
        String[] actions = optional("actions", texts);
        Following follows = optional("follows", value -> RecordForm.read(Following.class, value));
        Support listed = actions == null ? absent : absent.taking(actions);
        Support taking = follows == null ? listed : listed.following(follows);
        return Objects.requireNonNullElse(optional("observes", texts.andThen(taking::observing)), taking);
    }

    public static Value write(Observation observation) {
        Fields.Builder object = new Fields.Builder();
        observation.forEach((key, value) -> object.put(key.toString(), value == null ? Value.Null.NULL : value));
        return object.build();
    }

    /** Adds {@code actions}, {@code observes} and {@code follows} where they differ from what a reader assumes. */
    public static void write(Support support, Support absent, Model<?, ?> model, Map<String, Value> line) {
        Collection<String> actions =
                new OperationForm(model.carried()).schemas().keySet();
        if (actions.stream().anyMatch(action -> support.takes(action) != absent.takes(action))) {
            line.put(
                    "actions",
                    Value.from(actions.stream().filter(support::takes).toList()));
        }
        List<KeyPattern> observes = support.observes();
        if (observes != null) {
            line.put("observes", Value.from(Lists.transform(observes, KeyPattern::toString)));
        }
        Following follows = support.follows();
        if (follows != null) {
            line.put("follows", RecordForm.valueOf(follows));
        }
    }
}
