package dev.chainstep.model;

import com.google.common.base.CaseFormat;
import com.google.common.collect.Iterables;
import dev.chainstep.model.internal.RecentResults;
import io.vavr.control.Option;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Turns ordinary Java objects into values. */
public final class PlainValues {
    private static final RecentResults<Enum<?>, Value> ENUM_NAMES =
            new RecentResults<>(10, constant -> Value.of(nameOf(constant)));

    private PlainValues() {}

    /** An enum's {@code toString()} if it has its own, else its name in kebab case. */
    public static String nameOf(Enum<?> constant) {
        String text = constant.toString();
        return text.equals(constant.name()) ? CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_HYPHEN, text) : text;
    }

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
        } else if (plain instanceof BigFraction ratio) {
            return Value.fraction(ratio);
        }
        return plain instanceof Value value ? value : compound(plain);
    }

    private static Value compound(Object plain) {
        if (plain instanceof Enum<?> constant) {
            return ENUM_NAMES.get(constant);
        } else if (plain instanceof Scalar) {
            return convert(Records.of(plain.getClass()).valuesOf(plain)[0]);
        } else if (plain instanceof Option<?> option) {
            return convert(option.getOrNull());
        } else if (plain instanceof io.vavr.collection.Map<?, ?> map) {
            return convert(map.toJavaMap());
        } else if (plain instanceof IdMap<?> map) {
            Map<Long, Object> byId = new LinkedHashMap<>();
            map.forEach(entry -> byId.put(entry.id(), entry.value()));
            return convert(byId);
        } else if (plain instanceof Map<?, ?> map) {
            Map<String, Value> fields = new LinkedHashMap<>();
            map.forEach((name, field) -> fields.put(convert(name).toString(), convert(field)));
            return Value.object(fields);
        } else if (plain instanceof Iterable<?> items) {
            return Value.list(Iterables.transform(items, PlainValues::convert));
        } else if (plain instanceof Record) {
            Records type = Records.of(plain.getClass());
            @Nullable Object[] values = type.valuesOf(plain);
            Value[] fields = new Value[values.length];
            Arrays.setAll(fields, i -> convert(values[i]));
            return type.shape().of(fields);
        }
        throw new IllegalArgumentException(
                "a " + plain.getClass().getSimpleName() + " has no exact JSON form: " + plain);
    }
}
