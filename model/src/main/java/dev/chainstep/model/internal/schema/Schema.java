package dev.chainstep.model.internal.schema;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableBiMap;
import com.google.common.collect.ImmutableList;
import dev.chainstep.model.Bytes;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The shape of a value, and the way to take it apart and put it together. {@link Schemas} makes one from a Java type or
 * by hand. Whatever makes a value throws {@link IllegalArgumentException} if the value's class refuses it.
 */
public sealed interface Schema {
    /** The values directly inside one. A part is null only where a user's record holds a null that it did not declare. */
    default List<Object> parts(Object value) {
        return List.of();
    }

    default Schema partSchema(Object value, int index) {
        throw new IndexOutOfBoundsException(index);
    }

    /** A value like this one with other parts. Only a {@link Many} takes another number of them. */
    default Object withParts(Object value, List<Object> parts) {
        return value;
    }

    /** The value with each part changed; the same object if they all stay the same objects. */
    default Object mapParts(Object value, BiFunction<Schema, Object, Object> change) {
        List<Object> parts = new ArrayList<>(parts(value));
        boolean any = false;
        for (int i = 0; i < parts.size(); i++) {
            Object part = parts.get(i);
            parts.set(i, part == null ? null : change.apply(partSchema(value, i), part));
            any |= parts.get(i) != part;
        }
        return any ? withParts(value, parts) : value;
    }

    /** Leaves that need no more said: a {@code Boolean}, a {@code BigFraction}, and any {@code Value}. */
    enum Plain implements Schema {
        FLAG,
        RATIO,
        JSON
    }

    /**
     * An integer, or a class that stands for one.
     *
     * @param type its class, boxed; ids of one class are one kind of entity
     * @param min null if there is no bound
     * @param simplest what it shrinks to, within the bounds
     */
    record Whole(
            Class<?> type,
            Role role,
            @Nullable BigInteger min,
            @Nullable BigInteger max,
            BigInteger simplest,
            Function<Object, BigInteger> reader,
            Function<BigInteger, Object> maker)
            implements Schema {
        public enum Role {
            NUMBER,
            /** Always written as a decimal string. */
            AMOUNT,
            ID,
            /** The model's id for a result of the SUT. */
            REF
        }

        public Whole {
            checkArgument(min == null || max == null || min.compareTo(max) <= 0, "no integer is in %s to %s", min, max);
            simplest = min == null ? simplest : simplest.max(min);
            simplest = max == null ? simplest : simplest.min(max);
        }

        public BigInteger numberOf(Object value) {
            return reader.apply(value);
        }

        public Object make(BigInteger number) {
            return maker.apply(number);
        }

        public boolean allows(BigInteger number) {
            return (min == null || min.compareTo(number) <= 0) && (max == null || number.compareTo(max) <= 0);
        }

        public boolean isEntity() {
            return role == Role.ID || role == Role.REF;
        }
    }

    /** A {@code String}. */
    record Text(int minSize, int maxSize) implements Schema {}

    /** Bytes, or a class that stands for them. */
    record Binary(
            Class<?> type, int minSize, int maxSize, Function<Object, Bytes> reader, Function<Bytes, Object> maker)
            implements Schema {
        public Bytes bytesOf(Object value) {
            return reader.apply(value);
        }

        public Object make(Bytes bytes) {
            return maker.apply(bytes);
        }

        /** Addresses, hashes and the like: of one length, with a class of their own. */
        public boolean isEntity() {
            return minSize == maxSize && type != Bytes.class && type != byte[].class;
        }
    }

    /** One of a few constants, by their written names, the simplest first. */
    record Choice(ImmutableBiMap<String, Object> constants) implements Schema {}

    /**
     * Any number of items of one shape. The items of a map are {@link Product}s of a key and a value. A set or a map
     * that is made of repeated items or keys keeps one of each.
     *
     * @param type its declared class
     */
    record Many(
            Class<?> type,
            Kind kind,
            Schema item,
            int minSize,
            int maxSize,
            Function<Object, List<Object>> reader,
            Function<List<Object>, Object> maker)
            implements Schema {
        public enum Kind {
            LIST,
            SET,
            MAP,
            OPTION
        }

        public Object make(List<Object> items) {
            return maker.apply(items);
        }

        @Override
        public List<Object> parts(Object value) {
            return reader.apply(value);
        }

        @Override
        public Schema partSchema(Object value, int index) {
            return item;
        }

        @Override
        public Object withParts(Object value, List<Object> parts) {
            return make(parts);
        }
    }

    /**
     * Named fields: a record, a tuple, an operation, a config. A type can hold itself only through a field, so a walk
     * over schemas ends if it visits each product once. Equal only to itself.
     */
    final class Product implements Schema {
        private final String name;
        private final Class<?> type;
        private final Supplier<ImmutableList<Field>> fields;
        private final Function<Object, List<Object>> reader;
        private final Function<List<Object>, Object> maker;

        private final Supplier<Boolean> holdsMutable = Suppliers.memoize(() -> Copies.holdsMutable(this));

        Product(
                String name,
                Class<?> type,
                Supplier<List<Field>> fields,
                Function<Object, List<Object>> reader,
                Function<List<Object>, Object> maker) {
            this.name = name;
            this.type = type;
            this.fields = Suppliers.memoize(() -> ImmutableList.copyOf(fields.get()));
            this.reader = reader;
            this.maker = maker;
        }

        /** For an operation, the name under {@code action} in a trace. */
        public String name() {
            return name;
        }

        public Class<?> type() {
            return type;
        }

        public ImmutableList<Field> fields() {
            return fields.get();
        }

        boolean holdsMutable() {
            return holdsMutable.get();
        }

        public Object make(List<Object> values) {
            return maker.apply(values);
        }

        @Override
        public List<Object> parts(Object value) {
            return reader.apply(value);
        }

        @Override
        public Schema partSchema(Object value, int index) {
            return fields().get(index).schema();
        }

        @Override
        public Object withParts(Object value, List<Object> parts) {
            return make(parts);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    /**
     * One field of a {@link Product}.
     *
     * @param fallback the text of its {@code Default}, which the JSON form reads
     * @param nullable whether the class holds null for none; the field's part is then an {@code Optional}
     */
    record Field(String name, Schema schema, @Nullable String fallback, boolean nullable) {
        public Field(String name, Schema schema) {
            this(name, schema, null, false);
        }
    }

    /** A sealed type. The parts of a value are those of its case. */
    record Variants(Class<?> type, ImmutableList<Product> cases, ToIntFunction<Object> indexOf) implements Schema {
        public Product caseOf(Object value) {
            return cases.get(indexOf.applyAsInt(value));
        }

        @Override
        public List<Object> parts(Object value) {
            return caseOf(value).parts(value);
        }

        @Override
        public Schema partSchema(Object value, int index) {
            return caseOf(value).partSchema(value, index);
        }

        @Override
        public Object withParts(Object value, List<Object> parts) {
            return caseOf(value).make(parts);
        }
    }

    /** An operation inside another, such as a transaction in a block. Its parts are those of its own schema. */
    record Carried() implements Schema {
        @Override
        public List<Object> parts(Object value) {
            return Schemas.of(value).parts(value);
        }

        @Override
        public Schema partSchema(Object value, int index) {
            return Schemas.of(value).partSchema(value, index);
        }

        @Override
        public Object withParts(Object value, List<Object> parts) {
            return Schemas.of(value).make(parts);
        }
    }

    /**
     * A class that stands for a value of another shape, which is its one part.
     *
     * @param parser if there is one, the value is written as its {@code toString()}, and not as its part
     */
    record Mapped(
            Class<?> type,
            Schema inner,
            Function<Object, Object> reader,
            Function<Object, Object> maker,
            @Nullable Function<String, Object> parser)
            implements Schema {
        public Object make(Object part) {
            return maker.apply(part);
        }

        @Override
        public List<Object> parts(Object value) {
            return List.of(reader.apply(value));
        }

        @Override
        public Schema partSchema(Object value, int index) {
            return inner;
        }

        @Override
        public Object withParts(Object value, List<Object> parts) {
            return make(parts.get(0));
        }
    }
}
