package dev.chainstep.properties.unit;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.engine.internal.shrink.Chunks;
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
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Shrinks the JSON of a fixture by dropping entities: items of lists, and fields that are named by an id. Keys such as
 * {@code account/7/utxo} and {@code account/7/pool} go together. Nothing else is touched, so what is left of an entity
 * is still well formed.
 */
final class Entities {
    private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');

    /** A number, a hash or an address. A word such as {@code a0} is none. */
    private static final Pattern LONE_ID = Pattern.compile("\\d+|0x\\p{XDigit}+|(?=\\D*\\d)[a-z0-9]{16,}");

    /** A key with two ids, such as {@code log/4/reward/7}, may also go alone. */
    private static final int MOST_IDS = 2;

    private Value best;

    private Entities(Value fixture) {
        best = fixture;
    }

    /** Offers ever smaller fixtures, and goes on from each that still fails. */
    static void shrink(Value fixture, Predicate<Value> stillFails, BooleanSupplier inTime) {
        Entities entities = new Entities(fixture);
        for (Value before = null; !entities.best.equals(before); ) {
            before = entities.best;
            for (int ids = 1; ids <= MOST_IDS; ids++) {
                entities.dropChunks(ids, stillFails, inTime);
            }
        }
    }

    private void dropChunks(int ids, Predicate<Value> stillFails, BooleanSupplier inTime) {
        Value whole = best;
        Set<String> names = new LinkedHashSet<>();
        filter(whole, "", ids, name -> names.add(name) || names.contains(name));
        List<String> kept = new ArrayList<>(names);
        Chunks.remove(kept::size, 1, (from, to) -> {
            if (!inTime.getAsBoolean()) {
                return false;
            }
            Set<String> left = new HashSet<>(kept.subList(0, from));
            left.addAll(kept.subList(to, kept.size()));
            Value smaller = filter(whole, "", ids, left::contains);
            boolean fails = smaller.equals(best) || stillFails.test(smaller);
            best = fails ? smaller : best;
            return fails && kept.retainAll(left);
        });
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

    /** The name up to its n-th id; null if it has fewer. In {@code account/alice}, the name is the id. */
    private static @Nullable String entityOf(String name, int ids) {
        List<String> segments = Splitter.on('/').splitToList(name);
        int found = 0;
        for (int i = 0; i < segments.size(); i++) {
            String segment = segments.get(i);
            boolean isId = i == 0 ? LONE_ID.matcher(segment).matches() : DIGIT.matchesAnyOf(segment);
            if (isId && ++found == ids) {
                return String.join("/", segments.subList(0, i + 1));
            }
        }
        return ids == 1 && segments.size() > 1 ? segments.get(0) + "/" + segments.get(1) : null;
    }
}
