package dev.chainstep.sut.internal.json;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.chainstep.model.Fields;
import dev.chainstep.model.Key;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Value;
import dev.chainstep.sut.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What the stores of a work unit hold, as JSON: an object for each store, with one key to a line, all sorted. */
public final class StoresFile {
    private interface Reader<T> {
        T read(JsonParser parser) throws IOException;
    }

    private StoresFile() {}

    /** @throws BadInputException that names file, line and cause */
    public static Map<String, Map<Key, Value>> read(Path file) {
        return read(file, StoresFile::readStores);
    }

    /** Reads any JSON, such as a fixture in a unit's own form. */
    public static Value readAny(Path file) {
        return read(file, parser -> {
            checkArgument(parser.nextToken() != null, "expected JSON, found nothing");
            return new ValueParser(parser).read();
        });
    }

    private static <T> T read(Path file, Reader<T> reader) {
        try (InputStream bytes = Files.newInputStream(file);
                JsonParser parser = JsonText.FACTORY.createParser(bytes)) {
            try {
                T read = reader.read(parser);
                checkArgument(parser.nextToken() == null, "more follows the JSON value");
                return read;
            } catch (JsonProcessingException | IllegalArgumentException e) {
                String cause =
                        e instanceof JsonProcessingException broken ? ValueParser.explain(broken) : e.getMessage();
                throw new BadInputException(
                        file + ":" + parser.currentLocation().getLineNr() + ": " + cause, e);
            }
        } catch (IOException e) {
            throw new BadInputException(file + ": " + FileErrors.explain(e), e);
        }
    }

    private static Map<String, Map<Key, Value>> readStores(JsonParser parser) throws IOException {
        checkArgument(
                parser.nextToken() == JsonToken.START_OBJECT,
                "expected an object such as {\"state\": {...}, \"archive\": {...}}");
        Map<String, Map<Key, Value>> stores = new LinkedHashMap<>();
        for (String store = parser.nextFieldName(); store != null; store = parser.nextFieldName()) {
            Map<Key, Value> entries = new LinkedHashMap<>();
            checkArgument(stores.put(store, entries) == null, "the store \"%s\" is repeated", store);
            checkArgument(
                    parser.nextToken() == JsonToken.START_OBJECT,
                    "expected an object with the keys of the store \"%s\"",
                    store);
            for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                parser.nextToken();
                Value value = new ValueParser(parser).read();
                checkArgument(entries.put(Key.of(key), value) == null, "the key \"%s\" is repeated", key);
            }
        }
        return stores;
    }

    public static String write(Map<String, Map<Key, Value>> stores) {
        return writeAny(
                toValue(Maps.transformValues(stores, entries -> Maps.transformValues(entries, StoresFile::sorted))));
    }

    /** With the keys of each store in their order. */
    public static Value toValue(Map<String, Map<Key, Value>> stores) {
        return Value.object(Maps.transformValues(stores, entries -> {
            Observation all = new Observation();
            new TreeMap<>(entries).forEach(all::put);
            return LineFields.write(all);
        }));
    }

    /** JSON with a line for each part of the two outer levels. */
    public static String writeAny(Value json) {
        return spread(json, 2) + "\n";
    }

    private static String spread(Value value, int levels) {
        List<String> parts = new ArrayList<>();
        if (levels > 0 && value instanceof Fields) {
            value.asObject()
                    .forEach((name, field) ->
                            parts.add(JsonText.write(Value.of(name)) + ": " + spread(field, levels - 1)));
        } else if (levels > 0 && value instanceof Value.Items) {
            value.asList().forEach(item -> parts.add(spread(item, levels - 1)));
        }
        if (parts.isEmpty()) {
            return JsonText.write(value);
        }
        String body = "\n" + String.join(",\n", parts).indent(2);
        return value instanceof Value.Items ? "[" + body + "]" : "{" + body + "}";
    }

    private static Value sorted(Value value) {
        if (value instanceof Fields) {
            Map<String, Value> fields = new TreeMap<>();
            value.asObject().forEach((name, field) -> fields.put(name, sorted(field)));
            return Value.object(fields);
        }
        return value instanceof Value.Items ? Value.list(Lists.transform(value.asList(), StoresFile::sorted)) : value;
    }
}
