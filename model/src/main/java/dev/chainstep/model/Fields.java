package dev.chainstep.model;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** A JSON object. Most have a few fields and are made by the million, so it is two arrays, and a map only if asked. */
public final class Fields implements Value {
    /** Up to here, comparing each name is quicker than hashing. */
    private static final int FEW = 16;

    private final String[] names;
    private final Value[] values;
    private @Nullable ImmutableMap<String, Value> map;

    private Fields(String[] names, Value[] values) {
        this.names = names;
        this.values = values;
    }

    public static final class Builder {
        private String[] names = new String[FEW / 4];
        private Value[] values = new Value[FEW / 4];
        private int size;
        private @Nullable Map<String, Integer> places;

        /** Returns false if it replaces the value of an earlier field. */
        @CanIgnoreReturnValue
        public boolean put(String name, Value value) {
            int place = places == null ? indexOf(name, names, size) : places.getOrDefault(name, -1);
            if (place >= 0) {
                values[place] = requireNonNull(value);
                return false;
            } else if (size == names.length) {
                grow();
            }
            if (places != null) {
                places.put(name, size);
            }
            names[size] = requireNonNull(name);
            values[size++] = requireNonNull(value);
            return true;
        }

        public Fields build() {
            return new Fields(Arrays.copyOf(names, size), Arrays.copyOf(values, size));
        }

        private void grow() {
            names = Arrays.copyOf(names, 2 * size);
            values = Arrays.copyOf(values, 2 * size);
            if (size == FEW) {
                places = new HashMap<>();
                for (int i = 0; i < size; i++) {
                    places.put(names[i], i);
                }
            }
        }
    }

    public int size() {
        return names.length;
    }

    public String nameAt(int index) {
        return names[index];
    }

    public Value valueAt(int index) {
        return values[index];
    }

    public @Nullable Value get(String name) {
        if (names.length > FEW) {
            return asObject().get(name);
        }
        int index = indexOf(name, names, names.length);
        return index < 0 ? null : values[index];
    }

    @Override
    public Fields asFields() {
        return this;
    }

    @Override
    public ImmutableMap<String, Value> asObject() {
        ImmutableMap<String, Value> known = map;
        if (known == null) {
            ImmutableMap.Builder<String, Value> builder = ImmutableMap.builderWithExpectedSize(names.length);
            for (int i = 0; i < names.length; i++) {
                builder.put(names[i], values[i]);
            }
            known = builder.buildOrThrow();
            map = known;
        }
        return known;
    }

    private static int indexOf(String name, String[] names, int size) {
        int hash = name.hashCode();
        for (int i = 0; i < size; i++) {
            if (names[i].hashCode() == hash && names[i].equals(name)) {
                return i;
            }
        }
        return -1;
    }

    @Override
    public boolean admits(@Nullable Value actual) {
        return fieldByField(actual, Value::admits);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return fieldByField(other, Value::equals);
    }

    private boolean fieldByField(@Nullable Object other, BiPredicate<Value, @Nullable Value> alike) {
        if (this == other) {
            return true;
        }
        if (!(other instanceof Fields that) || names.length != that.names.length) {
            return false;
        }
        for (int i = 0; i < names.length; i++) {
            if (!alike.test(values[i], names[i].equals(that.names[i]) ? that.values[i] : that.get(names[i]))) {
                return false;
            }
        }
        return true;
    }

    @Override
    public int hashCode() {
        int hash = 0;
        for (int i = 0; i < names.length; i++) {
            hash += names[i].hashCode() ^ values[i].hashCode();
        }
        return hash;
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", "{", "}");
        for (int i = 0; i < names.length; i++) {
            text.add(names[i] + ": " + values[i]);
        }
        return text.toString();
    }
}
