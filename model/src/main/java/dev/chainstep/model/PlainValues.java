package dev.chainstep.model;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.chainstep.model.internal.Mappings;
import dev.chainstep.model.internal.RecentResults;
import dev.chainstep.model.internal.Records;
import io.vavr.control.Option;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Turns ordinary Java objects into values. */
final class PlainValues {
    private static final RecentResults<Enum<?>, Value> ENUM_NAMES =
            new RecentResults<>(10, constant -> Value.of(Records.nameOf(constant)));

    private PlainValues() {}

    // Classes come before interfaces, which take longer to rule out.
    static Value convert(@Nullable Object plain) {
        if (plain == null) {
            return Value.Null.NULL;
        } else if (plain instanceof Value.Text text) {
            return text;
        } else if (plain instanceof Numeral number) {
            return number;
        } else if (plain instanceof BigInteger number) {
            return Value.amount(number);
        } else if (plain instanceof Long
                || plain instanceof Integer
                || plain instanceof Short
                || plain instanceof Byte) {
            return Numeral.exact(((Number) plain).longValue());
        } else if (plain instanceof Boolean flag) {
            return Value.of(flag);
        } else if (plain instanceof String text) {
            return Value.of(text);
        } else if (plain instanceof Bytes bytes) {
            return bytes.asValue();
        } else if (plain instanceof Address address) {
            return address.bytes().asValue();
        } else if (plain instanceof Hash hash) {
            return hash.bytes().asValue();
        } else if (plain instanceof BigFraction ratio) {
            return Value.fraction(ratio);
        }
        return plain instanceof Value value ? value : compound(plain);
    }

    private static Value compound(Object plain) {
        Class<?> type = plain.getClass();
        Mappings.Mapping mapping = Mappings.of(type);
        if (mapping != null) {
            return convert(mapping.reader().apply(plain));
        } else if (plain instanceof Enum<?> constant) {
            return ENUM_NAMES.get(constant);
        } else if (Records.isRecord(type)) {
            return record(plain);
        } else if (plain instanceof Option<?> option) {
            return convert(option.getOrNull());
        } else if (plain instanceof Optional<?> optional) {
            return convert(optional.orElse(null));
        } else if (plain instanceof io.vavr.collection.Map<?, ?> map) {
            return convert(map.toJavaMap());
        } else if (plain instanceof IdMap<?> map) {
            Fields.Builder fields = new Fields.Builder();
            map.forEachEntry((id, field) -> fields.put(Long.toString(id), convert(field)));
            return fields.build();
        } else if (plain instanceof Map<?, ?> map) {
            Fields.Builder fields = new Fields.Builder();
            map.forEach((name, field) -> fields.put(convert(name).toString(), convert(field)));
            return fields.build();
        } else if (plain instanceof Set || plain instanceof io.vavr.collection.Set) {
            return sorted((Iterable<?>) plain);
        } else if (plain instanceof Iterable<?> items) {
            return Value.list(Iterables.transform(items, PlainValues::convert));
        }
        return ofTheJdk(plain);
    }

    private static Value ofTheJdk(Object plain) {
        if (plain instanceof byte[] bytes) {
            return convert(Bytes.of(bytes));
        } else if (plain.getClass().isArray()) {
            return Value.list(IntStream.range(0, Array.getLength(plain))
                    .mapToObj(i -> convert(Array.get(plain, i)))
                    .toList());
        } else if (plain instanceof BigDecimal decimal) {
            return Numeral.decimal(decimal);
        } else if (plain instanceof Double || plain instanceof Float) {
            return Double.isFinite(((Number) plain).doubleValue())
                    ? Numeral.decimal(new BigDecimal(plain.toString()))
                    : Value.of(plain.toString());
        } else if (plain instanceof Character
                || plain instanceof UUID
                || plain instanceof Instant
                || plain instanceof Duration) {
            return Value.of(plain.toString());
        }
        throw new IllegalArgumentException(Mappings.missing(plain.getClass()));
    }

    /** A case of a sealed type is named only if another case has the same fields, and would else be equal to it. */
    private static Value record(Object plain) {
        Records type = Records.of(plain.getClass());
        Object[] values = type.valuesOf(plain);
        Value shown;
        if (plain instanceof Scalar || type.isInline()) {
            shown = convert(values[0]);
        } else {
            Fields.Builder fields = new Fields.Builder();
            for (int i = 0; i < values.length; i++) {
                fields.put(type.components().get(i).name(), convert(values[i]));
            }
            shown = fields.build();
        }
        return type.hasTwin() && !(plain instanceof Scalar) ? Value.object(Map.of(type.caseName(), shown)) : shown;
    }

    /** Equal sets are equal values, whatever their classes. */
    private static Value sorted(Iterable<?> set) {
        List<Object> items = Lists.newArrayList(set);
        boolean natural =
                items.stream().allMatch(item -> item instanceof Comparable && classOf(item) == classOf(items.get(0)));
        items.sort(natural ? null : Comparator.comparing(PlainValues::convert, PlainValues::compare));
        return convert(items);
    }

    private static Class<?> classOf(Object item) {
        return item instanceof Enum<?> constant ? constant.getDeclaringClass() : item.getClass();
    }

    private static int compare(Value one, Value other) {
        if (one instanceof Numeral && other instanceof Numeral) {
            return one.asRatio().compareTo(other.asRatio());
        }
        return one instanceof Numeral
                ? -1
                : other instanceof Numeral ? 1 : one.toString().compareTo(other.toString());
    }
}
