package dev.chainstep.sut.internal.json;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.chainstep.model.Amount;
import dev.chainstep.model.Fields;
import dev.chainstep.model.Id;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.Numeral;
import dev.chainstep.model.PlainValues;
import dev.chainstep.model.Records;
import dev.chainstep.model.Ref;
import dev.chainstep.model.Scalar;
import dev.chainstep.model.Value;
import dev.chainstep.model.WrongValueException;
import dev.chainstep.sut.Names;
import io.vavr.collection.Vector;
import io.vavr.control.Option;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.commons.numbers.fraction.BigFraction;

/** The form of each type that an operation or a config may hold. */
final class Forms {
    /** Names a place in a list, if there is a complaint. */
    private record Item(int number) {
        @Override
        public String toString() {
            return "item " + number;
        }
    }

    private Forms() {}

    /** With {@code amount}, integers are written as decimal strings however small they are. */
    static Form of(Type type, boolean amount, Dialect dialect) {
        if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            return container((Class<?>) generic.getRawType(), of(arguments[arguments.length - 1], amount, dialect));
        }
        Class<?> plain = (Class<?>) type;
        Function<Object, Value> integer = number -> {
            if (number instanceof BigInteger big) {
                return amount ? Value.amount(big) : Numeral.exact(big);
            }
            long whole = ((Number) number).longValue();
            return amount ? Value.amount(whole) : Numeral.exact(whole);
        };
        if (plain == long.class || plain == Long.class) {
            return new Form(Value::asLong, integer);
        } else if (plain == int.class || plain == Integer.class) {
            return new Form(Forms::readInt, integer);
        } else if (plain == BigInteger.class) {
            return new Form(Value::asBigInteger, integer);
        } else if (plain == BigFraction.class) {
            return new Form(Value::asRatio, ratio -> writeRatio((BigFraction) ratio));
        } else if (plain == boolean.class || plain == Boolean.class) {
            return new Form(Value::asBoolean, Value::from);
        } else if (plain == String.class) {
            return new Form(Value::asText, Value::from);
        } else if (plain == Value.class) {
            return new Form(value -> value, Value::from);
        } else if (plain.isEnum()) {
            return enumeration(plain);
        } else if (plain == Ref.class) {
            return dialect.ref();
        } else if (Scalar.class.isAssignableFrom(plain)) {
            return scalar(plain, amount, dialect);
        } else if (plain.isRecord()) {
            return new Form(
                    value -> dialect.get(plain).read(value),
                    record -> dialect.get(plain).write(record));
        }
        throw new IllegalStateException(
                plain.getName() + " has no JSON form; the Javadoc of Operation lists the types that do");
    }

    private static Form container(Class<?> type, Form item) {
        if (type == Option.class) {
            return new Form(
                    value -> value instanceof Value.Null ? Option.none() : Option.of(item.read(value)),
                    option -> item.write(((Option<?>) option).getOrNull()));
        } else if (type == IdMap.class) {
            return new Form(value -> readIdMap(value, item), map -> writeIdMap((IdMap<?>) map, item));
        }
        Function<List<Object>, Object> collect;
        if (type.isAssignableFrom(ImmutableList.class)) {
            collect = ImmutableList::copyOf;
        } else if (type.isAssignableFrom(Vector.class)) {
            collect = Vector::ofAll;
        } else {
            checkState(
                    type == io.vavr.collection.List.class,
                    "%s has no JSON form; use a list or an IdMap",
                    type.getName());
            collect = io.vavr.collection.List::ofAll;
        }
        return new Form(
                value -> {
                    List<Object> items = new ArrayList<>();
                    for (Value each : value.asList()) {
                        items.add(requireNonNull(item.read(new Item(items.size() + 1), each)));
                    }
                    return collect.apply(items);
                },
                items -> Value.list(Iterables.transform((Iterable<?>) items, item::write)));
    }

    private static IdMap<Object> readIdMap(Value value, Form item) {
        IdMap<Object> map = IdMap.empty();
        Fields fields = value.asFields();
        for (int i = 0; i < fields.size(); i++) {
            long id = Value.of(fields.nameAt(i)).asLong();
            checkArgument(!map.contains(id), "the id %s is repeated", id);
            map = map.put(id, requireNonNull(item.read(id, fields.valueAt(i))));
        }
        return map;
    }

    private static Value writeIdMap(IdMap<?> map, Form item) {
        Fields.Builder fields = new Fields.Builder();
        map.forEach(entry -> fields.put(Long.toString(entry.id()), item.write(entry.value())));
        return fields.build();
    }

    private static Form scalar(Class<?> type, boolean amount, Dialect dialect) {
        Records record = Records.of(type);
        RecordComponent only = requireNonNull(Iterables.getOnlyElement(record.components()));
        Form inner = of(only.getGenericType(), amount || only.isAnnotationPresent(Amount.class), dialect);
        return new Form(
                value -> checkedId(record.create(inner.read(value)), value),
                scalar -> inner.write(record.valuesOf(scalar)[0]));
    }

    static <T> T checkedId(T scalar, Value source) {
        if (scalar instanceof Id id && id.value() < 0) {
            throw new WrongValueException("an id of 0 or more", source);
        }
        return scalar;
    }

    private static Form enumeration(Class<?> type) {
        Map<String, Object> constants = new LinkedHashMap<>();
        Map<Object, Value> names = new HashMap<>();
        for (Object constant : type.getEnumConstants()) {
            names.put(constant, Value.from(constant));
            constants.put(PlainValues.nameOf((Enum<?>) constant), constant);
        }
        return new Form(
                value -> lookUp("value", value.asText(), constants), constant -> requireNonNull(names.get(constant)));
    }

    static <T> T lookUp(String what, String name, Map<String, T> known) {
        T found = known.get(name);
        if (found == null) {
            throw new IllegalArgumentException(Names.unknown(what, name, known.keySet()));
        }
        return found;
    }

    private static int readInt(Value value) {
        if (value.asLong() != (int) value.asLong()) {
            throw new WrongValueException("an integer below 2^31", value);
        }
        return (int) value.asLong();
    }

    /** A decimal string where one is exact, since some readers take no fractions. */
    private static Value writeRatio(BigFraction ratio) {
        BigInteger denominator = ratio.getDenominator().abs();
        boolean terminates =
                BigInteger.TEN.pow(denominator.bitLength()).mod(denominator).signum() == 0;
        return terminates ? Value.of(ratio.bigDecimalValue().toPlainString()) : Value.fraction(ratio);
    }
}
