package dev.chainstep.properties.unit;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.model.Fields;
import dev.chainstep.model.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Shrinks the JSON of a fixture by dropping entities: items of lists, and fields that are named by an id. Keys such as
 * {@code account/7/utxo} and {@code account/7/pool} go together. Nothing else is touched, so what is left of an entity
 * is still well formed.
 */
final class Entities {
    private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');

    /** A key with two ids, such as {@code log/4/reward/7}, may also go alone. */
    private static final int MOST_IDS = 2;

    private Entities() {}

    static Value shrink(Value fixture, Predicate<Value> stillFails, BooleanSupplier inTime) {
        Value best = fixture;
        Value before;
        do {
            before = best;
            for (int ids = 1; ids <= MOST_IDS; ids++) {
                best = dropChunks(best, ids, stillFails, inTime);
            }
        } while (best != before);
        return best;
    }

    private static Value dropChunks(Value fixture, int ids, Predicate<Value> stillFails, BooleanSupplier inTime) {
        Set<String> names = new LinkedHashSet<>();
        filter(fixture, "", ids, name -> {
            names.add(name);
            return true;
        });
        List<String> kept = new ArrayList<>(names);
        Value best = fixture;
        for (int chunk = kept.size(); chunk > 0; chunk = chunk == 1 ? 0 : (chunk + 1) / 2) {
            for (int at = 0; at < kept.size() && inTime.getAsBoolean(); ) {
                List<String> dropped = kept.subList(at, Math.min(kept.size(), at + chunk));
                Set<String> left = new HashSet<>(kept);
                dropped.forEach(left::remove);
                Value smaller = filter(fixture, "", ids, left::contains);
                boolean same = smaller.equals(best);
                if (same || stillFails.test(smaller)) {
                    best = same ? best : smaller;
                    dropped.clear();
                } else {
                    at += chunk;
                }
            }
        }
        return best;
    }

    @CanIgnoreReturnValue
    private static Value filter(Value value, String path, int ids, Predicate<String> keep) {
        if (value instanceof Value.Items) {
            List<Value> items = new ArrayList<>();
            for (int i = 0; i < value.asList().size(); i++) {
                String name = path + "[" + i + "]";
                if (keep.test(name)) {
                    items.add(filter(value.asList().get(i), name, ids, keep));
                }
            }
            return Value.list(items);
        } else if (value instanceof Fields) {
            Map<String, Value> fields = new LinkedHashMap<>();
            value.asObject().forEach((name, field) -> {
                String entity = entityOf(name, ids);
                if (entity == null || keep.test(path + " " + entity)) {
                    fields.put(name, filter(field, path + " " + name, ids, keep));
                }
            });
            return Value.object(fields);
        }
        return value;
    }

    /** The name up to its n-th id; null if it has fewer. A lone word such as {@code a0} is no id. */
    private static @Nullable String entityOf(String name, int ids) {
        List<String> segments = Splitter.on('/').splitToList(name);
        int found = 0;
        for (int i = 0; i < segments.size(); i++) {
            String segment = segments.get(i);
            boolean isId = i == 0 ? DIGIT.matchesAllOf(segment) : DIGIT.matchesAnyOf(segment);
            if (isId && ++found == ids) {
                return String.join("/", segments.subList(0, i + 1));
            }
        }
        return null;
    }
}
