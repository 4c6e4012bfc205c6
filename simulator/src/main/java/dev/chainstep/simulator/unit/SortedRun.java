package dev.chainstep.simulator.unit;

import dev.chainstep.model.Key;
import dev.chainstep.model.Value;
import dev.chainstep.simulator.unit.Snapshot.Contents;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** An immutable array of entries in key order: one bucket of a {@link Contents}. */
final class SortedRun {
    static final SortedRun EMPTY = new SortedRun(new Key[0], new Value[0]);

    record Delta(Key key, @Nullable Value value) {}

    private static final Comparator<Delta> BY_KEY = (a, b) -> a.key.compareTo(b.key);

    private final Key[] keys;
    private final Value[] values;
    private int hash;

    private SortedRun(Key[] keys, Value[] values) {
        this.keys = keys;
        this.values = values;
    }

    int size() {
        return keys.length;
    }

    @Nullable
    Value get(Key key) {
        int at = Arrays.binarySearch(keys, key);
        return at < 0 ? null : values[at];
    }

    void forEach(BiConsumer<Key, Value> visitor) {
        for (int i = 0; i < keys.length; i++) {
            visitor.accept(keys[i], values[i]);
        }
    }

    /** Visits the keys whose first segment is the given key of one segment. */
    void scan(Key namespace, BiConsumer<Key, Value> visitor) {
        int found = Arrays.binarySearch(keys, namespace);
        String name = namespace.segment(0);
        for (int i = found < 0 ? ~found : found;
                i < keys.length && keys[i].segment(0).equals(name);
                i++) {
            visitor.accept(keys[i], values[i]);
        }
    }

    /** Sorts the deltas in place. */
    SortedRun with(Delta[] deltas) {
        Arrays.sort(deltas, BY_KEY);
        Key[] newKeys = new Key[keys.length + deltas.length];
        Value[] newValues = new Value[newKeys.length];
        int from = 0;
        int size = 0;
        boolean sameKeys = true;
        for (int i = 0; i < deltas.length; i++) {
            Delta delta = deltas[i];
            if (i + 1 < deltas.length && deltas[i + 1].key.equals(delta.key)) {
                continue;
            }
            int found = seek(delta.key, from);
            int at = found < 0 ? ~found : found;
            System.arraycopy(keys, from, newKeys, size, at - from);
            System.arraycopy(values, from, newValues, size, at - from);
            size += at - from;
            from = found < 0 ? at : at + 1;
            sameKeys &= (found < 0) == (delta.value == null);
            if (delta.value != null) {
                newKeys[size] = found < 0 ? delta.key : keys[at];
                newValues[size++] = delta.value;
            }
        }
        System.arraycopy(keys, from, newKeys, size, keys.length - from);
        System.arraycopy(values, from, newValues, size, keys.length - from);
        size += keys.length - from;
        return size == 0
                ? EMPTY
                : new SortedRun(sameKeys ? keys : Arrays.copyOf(newKeys, size), Arrays.copyOf(newValues, size));
    }

    /** A binary search that first gallops, so that a dense commit takes linear time. */
    private int seek(Key key, int from) {
        int low = from;
        for (int stride = 1; low + stride <= keys.length; stride *= 2) {
            int probe = low + stride - 1;
            int order = keys[probe].compareTo(key);
            if (order >= 0) {
                return order == 0 ? probe : Arrays.binarySearch(keys, low, probe, key);
            }
            low += stride;
        }
        return Arrays.binarySearch(keys, low, keys.length, key);
    }

    void diff(SortedRun after, Contents.DiffVisitor visitor) {
        int i = 0;
        int j = 0;
        while (i < keys.length || j < after.keys.length) {
            int order = i == keys.length
                    ? 1
                    : j == after.keys.length ? -1 : keys[i] == after.keys[j] ? 0 : keys[i].compareTo(after.keys[j]);
            Key key = order <= 0 ? keys[i] : after.keys[j];
            Value old = order <= 0 ? values[i++] : null;
            Value now = order >= 0 ? after.values[j++] : null;
            if (!Objects.equals(old, now)) {
                visitor.differs(key, old, now);
            }
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SortedRun that && Arrays.equals(keys, that.keys) && Arrays.equals(values, that.values);
    }

    @Override
    public int hashCode() {
        if (hash == 0) {
            hash = 31 * Arrays.hashCode(keys) + Arrays.hashCode(values);
        }
        return hash;
    }
}
