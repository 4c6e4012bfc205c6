package dev.chainstep.properties.unit;

import com.google.common.collect.Lists;
import dev.chainstep.model.Fields;
import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Value;
import dev.chainstep.properties.unit.UnitFailure.Difference;
import dev.chainstep.simulator.unit.Snapshot;
import io.vavr.collection.Vector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The stores, keys and fields that are not compared. */
record Mask(Vector<String> stores, Vector<Rule> rules) {
    static final Mask NONE = new Mask(Vector.empty(), Vector.empty());

    /** An empty path stands for the whole value. */
    record Rule(KeyPattern pattern, List<String> path) {
        @Override
        public String toString() {
            return path.isEmpty() ? pattern.toString() : String.join(".", path) + " of " + pattern;
        }
    }

    Mask withStore(String store) {
        return new Mask(stores.append(store), rules);
    }

    Mask with(String pattern, List<String> path) {
        return new Mask(stores, rules.append(new Rule(KeyPattern.of(pattern), path)));
    }

    /** What is compared of an entry; null if nothing is. */
    @Nullable
    Value apply(String store, Key key, @Nullable Value value) {
        Value shown = stores.contains(store) ? null : value;
        for (Rule rule : rules) {
            if (shown != null && rule.pattern.matches(key)) {
                shown = rule.path.isEmpty() ? null : without(shown, rule.path);
            }
        }
        return shown;
    }

    boolean hides(String store, Key key) {
        return apply(store, key, Value.Null.NULL) == null;
    }

    boolean showsAny(String store, Observation deltas) {
        return IntStream.range(0, deltas.size()).anyMatch(i -> !hides(store, deltas.keyAt(i)));
    }

    private static Value without(Value value, List<String> path) {
        if (value instanceof Value.Items) {
            return Value.list(Lists.transform(value.asList(), item -> without(item, path)));
        } else if (!(value instanceof Fields)) {
            return value;
        }
        Map<String, Value> fields = new LinkedHashMap<>(value.asObject());
        fields.computeIfPresent(
                path.get(0), (name, field) -> path.size() == 1 ? null : without(field, path.subList(1, path.size())));
        return Value.object(fields);
    }

    /** The entries that are compared, by store. */
    Map<String, Map<Key, Value>> apply(Snapshot snapshot) {
        Map<String, Map<Key, Value>> shown = new LinkedHashMap<>();
        snapshot.stores().forEach((store, contents) -> {
            if (!stores.contains(store)) {
                Observation entries = new Observation();
                contents.forEach((key, value) -> entries.put(key, apply(store, key, value)));
                shown.put(store, entries.toMap());
            }
        });
        return shown;
    }

    /** In the order of the stores, then of the keys. */
    List<Difference> differences(Snapshot expected, Snapshot found) {
        List<Difference> all = new ArrayList<>();
        expected.stores().forEach((store, contents) -> {
            int first = all.size();
            contents.diff(found.named(store), (key, before, after) -> {
                Difference shown = new Difference(store, key, apply(store, key, before), apply(store, key, after));
                if (!Objects.equals(shown.expected(), shown.found())) {
                    all.add(shown);
                }
            });
            all.subList(first, all.size()).sort(Comparator.comparing(Difference::key));
        });
        return all;
    }

    /** Empty if everything is compared. */
    String describe() {
        return stores.map(store -> "the store " + store)
                .appendAll(rules.map(Rule::toString))
                .mkString(", ");
    }
}
