package dev.chainstep.model;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Keys and their values, in the order in which they were put: all that a client can see, or what one step changed of
 * it. A null value means that the key is absent, and of two entries for one key the later counts.
 */
public final class Observation {
    private static final Object[] EMPTY = {};

    // Keys at even places and values after them: most steps change a key or two, and a map would cost more than the
    // step.
    private @Nullable Object[] entries;
    private int size;

    public Observation() {
        this(0);
    }

    /** With room for so many entries. */
    public Observation(int expected) {
        entries = expected == 0 ? EMPTY : new Object[2 * expected];
    }

    @CanIgnoreReturnValue
    public Observation put(Key key, @Nullable Value value) {
        if (2 * size == entries.length) {
            grow();
        }
        entries[2 * size] = key;
        entries[2 * size + 1] = value;
        size++;
        return this;
    }

    /** The easy way: {@code put("balance/3", 10)}, with any value that {@link Value#from} takes. */
    @CanIgnoreReturnValue
    public Observation put(String key, @Nullable Object value) {
        Value converted = Value.from(value);
        return put(Key.of(key), converted instanceof Value.Null ? null : converted);
    }

    private void grow() {
        entries = size == 0 ? new Object[8] : Arrays.copyOf(entries, 4 * size);
    }

    public int size() {
        return size;
    }

    public Key keyAt(int index) {
        return (Key) requireNonNull(entries[2 * index]);
    }

    public @Nullable Value valueAt(int index) {
        return (Value) entries[2 * index + 1];
    }

    public void forEach(BiConsumer<Key, @Nullable Value> visitor) {
        for (int i = 0; i < size; i++) {
            visitor.accept(keyAt(i), valueAt(i));
        }
    }

    /** Writes these entries into a map, and removes from it the keys that are absent here. */
    public void applyTo(Map<Key, Value> state) {
        forEach((key, value) -> state.compute(key, (same, old) -> value));
    }

    /** The keys that are present. */
    public Map<Key, Value> toMap() {
        Map<Key, Value> present = new LinkedHashMap<>();
        applyTo(present);
        return present;
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", "{", "}");
        forEach((key, value) -> text.add(key + ": " + value));
        return text.toString();
    }
}
