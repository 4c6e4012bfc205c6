package dev.chainstep.engine.internal.files;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Streams;
import com.google.common.reflect.TypeToken;
import dev.chainstep.model.Address;
import dev.chainstep.model.Bytes;
import dev.chainstep.model.Hash;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.Ref;
import dev.chainstep.model.Scalar;
import dev.chainstep.model.Value;
import dev.chainstep.model.internal.Mappings;
import dev.chainstep.model.internal.Records;
import dev.chainstep.model.internal.schema.Described;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.json.Json;
import io.vavr.control.Option;
import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/** Writes values as Java expressions, and keeps the imports that they need. */
final class JavaSource {
    /** How each of these is made from its own text. */
    private static final Map<Class<?>, String> PARSERS = Map.of(
            BigInteger.class, "new %s(%s)",
            BigDecimal.class, "new %s(%s)",
            BigFraction.class, "%s.parse(%s)",
            Instant.class, "%s.parse(%s)",
            Duration.class, "%s.parse(%s)",
            UUID.class, "%s.fromString(%s)",
            Bytes.class, "%s.of(%s)",
            Address.class, "%s.of(%s)",
            Hash.class, "%s.of(%s)",
            Float.class, "%s.parseFloat(%s)");

    private final Map<String, Class<?>> imported = new HashMap<>();
    private String packageName = "";

    /** That of the classes that are not public, which only a test beside them can name. */
    String packageName() {
        return packageName;
    }

    Stream<String> imports() {
        return imported.values().stream()
                .filter(type -> !type.getPackageName().equals("java.lang"))
                .map(Class::getCanonicalName)
                .sorted();
    }

    static String quoted(Object text) {
        return '"' + StringEscapeUtils.escapeJava(text.toString()) + '"';
    }

    String name(Class<?> type) {
        if (type.isArray() || type.isPrimitive()) {
            return type.isArray() ? name(type.getComponentType()) + "[]" : type.getName();
        }
        for (Class<?> around = type; around != null; around = around.getEnclosingClass()) {
            if (around.getCanonicalName() == null || Modifier.isPrivate(around.getModifiers())) {
                throw unwritable(type, "is private or local");
            }
            packageName = Modifier.isPublic(around.getModifiers()) ? packageName : type.getPackageName();
        }
        return !type.getPackageName().isEmpty() && imported.computeIfAbsent(type.getSimpleName(), free -> type) == type
                ? type.getSimpleName()
                : type.getCanonicalName();
    }

    String expression(@Nullable Object value) {
        return expression(value, Object.class);
    }

    private String expression(@Nullable Object value, Class<?> declared) {
        if (value == null || value instanceof Integer || value instanceof Boolean) {
            return String.valueOf(value);
        }
        Class<?> type = value.getClass();
        Mappings.Mapping mapped = Mappings.of(type);
        if (mapped != null) {
            return call(
                    Scalar.class,
                    "make",
                    name(mapped.type()) + ".class, "
                            + expression(mapped.reader().apply(value)));
        } else if (value instanceof Long) {
            return value + "L";
        } else if (value instanceof Short || value instanceof Byte) {
            return (value instanceof Byte ? "(byte) " : "(short) ") + value;
        } else if (value instanceof Double real) {
            return Double.isFinite(real) ? real.toString() : call(Double.class, "parseDouble", quoted(real));
        } else if (value instanceof String || value instanceof Character) {
            return quoted(value) + (value instanceof String ? "" : ".charAt(0)");
        } else if (PARSERS.containsKey(type)) {
            return PARSERS.get(type).formatted(name(type), quoted(value));
        } else if (value instanceof Value json) {
            return call(Json.class, "parse", quoted(Json.write(json)));
        } else if (value instanceof Enum<?> constant) {
            return name(constant.getDeclaringClass()) + "." + constant.name();
        } else if (value instanceof Ref ref) {
            return "new " + name(type) + "(" + ref.value() + "L)";
        }
        return Records.isRecord(type) ? record(value) : container(value, declared);
    }

    private String record(Object value) {
        Class<?> type = value.getClass();
        List<Records.Component> components = Records.of(type).components();
        if (value instanceof Described
                || Stream.of(type.getDeclaredConstructors())
                        .noneMatch(each -> each.getParameterCount() == components.size()
                                && !Modifier.isPrivate(each.getModifiers()))) {
            throw unwritable(type, "has no constructor for it to call");
        }
        Object[] values = Records.of(type).valuesOf(value);
        return IntStream.range(0, values.length)
                .mapToObj(i -> expression(
                        values[i], TypeToken.of(components.get(i).type()).getRawType()))
                .collect(joining(", ", "new " + name(type) + (type.getTypeParameters().length > 0 ? "<>(" : "("), ")"));
    }

    /** Guava's sets and maps keep the order of their items, on which a failure may depend. */
    private String container(Object value, Class<?> declared) {
        Class<?> type = value.getClass();
        if (type.isArray()) {
            return "new " + name(type) + " {"
                    + all(IntStream.range(0, Array.getLength(value)).mapToObj(i -> Array.get(value, i))) + "}";
        } else if (value instanceof Optional<?> optional) {
            return call(Optional.class, optional.isEmpty() ? "empty" : "of", all(optional.stream()));
        } else if (value instanceof Option<?> option) {
            return call(Option.class, option.isEmpty() ? "none" : "some", all(option.toJavaStream()));
        } else if (value instanceof IdMap<?> map) {
            return call(
                    IdMap.class,
                    "copyOf",
                    entries(Streams.stream(map).map(entry -> Map.entry(entry.id(), entry.value()))));
        } else if (value instanceof io.vavr.collection.Map<?, ?> map) {
            return call(type, "ofAll", entries(map.toJavaStream().map(entry -> Map.entry(entry._1, entry._2))));
        } else if (value instanceof io.vavr.collection.Traversable<?> items) {
            return call(
                    items instanceof io.vavr.collection.List ? io.vavr.collection.List.class : type,
                    "ofAll",
                    call(List.class, "of", all(items.toJavaStream())));
        }
        Class<?> maker = value instanceof Map
                ? ImmutableMap.class
                : value instanceof Set
                        ? ImmutableSet.class
                        : value instanceof ImmutableList && declared != List.class ? ImmutableList.class : List.class;
        String made = value instanceof Map<?, ?> map
                ? entries(map.entrySet().stream())
                : call(maker, "of", all(((Collection<?>) value).stream()));
        return declared.isAssignableFrom(maker) ? made : "new " + name(type) + "<>(" + made + ")";
    }

    private String entries(Stream<? extends Map.Entry<?, ?>> entries) {
        return call(
                ImmutableMap.class,
                "ofEntries",
                entries.map(entry -> call(Map.class, "entry", all(Stream.of(entry.getKey(), entry.getValue()))))
                        .collect(joining(", ")));
    }

    private String all(Stream<?> values) {
        return values.map(this::expression).collect(joining(", "));
    }

    private String call(Class<?> owner, String method, String arguments) {
        return name(owner) + "." + method + "(" + arguments + ")";
    }

    private static BadInputException unwritable(Class<?> type, String why) {
        return new BadInputException("no test in Java can be written, since " + type.getName() + " " + why
                + "; replay the file from a test instead");
    }
}
