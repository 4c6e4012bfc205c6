package dev.chainstep.engine.internal.pins;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import dev.chainstep.model.Model;
import dev.chainstep.model.Value;
import dev.chainstep.model.internal.schema.Schema;
import dev.chainstep.model.internal.schema.Schemas;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.Names;
import dev.chainstep.sut.internal.json.Forms;
import dev.chainstep.sut.internal.json.JsonText;
import dev.chainstep.sut.internal.json.RecordForm;
import io.vavr.collection.Vector;
import io.vavr.control.Option;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The config fields and the settings that a user has fixed. */
public record Pins(
        io.vavr.collection.Map<String, List<String>> settings,
        io.vavr.collection.Map<String, List<String>> narrowed,
        io.vavr.collection.Map<String, Value> fields) {
    public static final Pins NONE = new Pins(
            io.vavr.collection.LinkedHashMap.empty(),
            io.vavr.collection.LinkedHashMap.empty(),
            io.vavr.collection.LinkedHashMap.empty());

    private static final Splitter PATH = Splitter.on('.');

    public Pins declare(String setting, List<String> values) {
        return new Pins(settings.put(setting, values), narrowed, fields);
    }

    /** The settings' names and the config's top-level fields. */
    public List<String> names(Model<?, ?> model) {
        return settings.keySet()
                .toVector()
                .appendAll(fieldsOf(model))
                .distinct()
                .asJava();
    }

    /** Where a setting and a config field share a name, the value tells which is meant. */
    public Pins pin(String name, String value, Model<?, ?> model) {
        Option<List<String>> setting = settings.get(name);
        if (setting.exists(values -> values.containsAll(valuesIn(value)))) {
            return new Pins(settings, narrowed.put(name, valuesIn(value)), fields);
        } else if (fieldsOf(model).contains(PATH.splitToList(name).get(0))) {
            return new Pins(settings, narrowed, fields.put(name, parse(value)));
        }
        throw new BadInputException("cannot set " + name + ": "
                + setting.fold(
                        () -> Names.unknown("field", name, names(model)),
                        each -> Names.unknown("value", value, ImmutableSet.copyOf(each))));
    }

    /** Like {@link #pin}, but a setting that is already narrowed keeps only the values that both allow, if any. */
    public Pins pinWithin(String name, String value, Model<?, ?> model) {
        Vector<String> shared = Vector.ofAll(valuesIn(value)).filter(narrowed.getOrElse(name, List.of())::contains);
        return pin(name, shared.isEmpty() ? value : shared.mkString(","), model);
    }

    public List<String> choicesFor(String setting, List<String> values) {
        return narrowed.getOrElse(setting, values);
    }

    private static List<String> valuesIn(String pin) {
        return Splitter.on(',').trimResults().splitToList(pin);
    }

    public Optional<Value> configField(String field) {
        return fields.get(field).toJavaOptional();
    }

    /** The config with the pinned fields; throws {@link IllegalArgumentException} if that is not valid. */
    public <C extends Record> C applyTo(C config, Class<C> type) {
        return fields.isEmpty()
                ? config
                : type.cast(Forms.TRACE.read(
                        Schemas.of(config),
                        fields.foldLeft(
                                RecordForm.valueOf(config),
                                (whole, pin) -> replace(whole, PATH.splitToList(pin._1), pin._2))));
    }

    private static Value replace(Value whole, List<String> path, Value value) {
        if (path.isEmpty()) {
            return value;
        }
        Map<String, Value> object = new LinkedHashMap<>(whole.asObject());
        object.put(
                path.get(0),
                replace(object.getOrDefault(path.get(0), Value.object(Map.of())), path.subList(1, path.size()), value));
        return Value.object(object);
    }

    private static List<String> fieldsOf(Model<?, ?> model) {
        return Lists.transform(Schemas.configOf(model).fields(), Schema.Field::name);
    }

    /** Lists, objects and booleans are JSON; numbers, ratios and words need no quotes. */
    private static Value parse(String value) {
        try {
            return value.matches("(?s)true|false|[\\[{\"].*") ? JsonText.parse(value) : Value.of(value);
        } catch (IllegalArgumentException e) {
            throw new BadInputException("cannot set a field to " + value + ": " + e.getMessage(), e);
        }
    }
}
