package dev.chainstep.model.internal.schema;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableBiMap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.primitives.Primitives;
import com.google.common.reflect.TypeResolver;
import com.google.common.reflect.TypeToken;
import dev.chainstep.model.Default;
import dev.chainstep.model.Id;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.Scalar;
import dev.chainstep.model.internal.Mappings;
import dev.chainstep.model.internal.Records;
import dev.chainstep.model.internal.schema.Containers.Container;
import dev.chainstep.model.internal.schema.Schema.Field;
import dev.chainstep.model.internal.schema.Schema.Many;
import dev.chainstep.model.internal.schema.Schema.Product;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds schemas from Java types. */
final class JavaTypes {
    /** For each class, its product for each list of type arguments. */
    private static final ClassValue<Map<List<Type>, Product>> PRODUCTS = new ClassValue<>() {
        @Override
        protected Map<List<Type>, Product> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    private JavaTypes() {}

    static Schema schemaOf(Type type) {
        return schemaOf(type, Hints.NONE);
    }

    static Product productOf(Class<?> type) {
        return productOf(type, List.of());
    }

    private static Schema schemaOf(Type type, Hints hints) {
        if (type instanceof WildcardType wildcard) {
            return schemaOf(wildcard.getUpperBounds()[0], hints);
        }
        Class<?> plain = Primitives.wrap(rawOf(type));
        List<Type> arguments =
                type instanceof ParameterizedType generic ? List.of(generic.getActualTypeArguments()) : List.of();
        Mappings.Mapping mapping = Mappings.of(plain);
        if (mapping != null) {
            return Schemas.mapped(plain, schemaOf(mapping.known(), hints), mapping.reader(), mapping.maker());
        }
        Schema leaf = Leaves.of(plain, hints);
        Optional<Container> container = Containers.of(plain);
        if (leaf != null) {
            return leaf;
        } else if (plain.isEnum()) {
            return new Schema.Choice(ImmutableBiMap.copyOf(constantsOf(plain)));
        } else if (plain.isArray()) {
            Type item = requireNonNull(TypeToken.of(type).getComponentType()).getType();
            return many(plain, container.orElseThrow(), List.of(item), hints);
        } else if (container.isPresent() && !arguments.isEmpty()) {
            return many(plain, container.get(), arguments, hints);
        } else if (Records.isRecord(plain)) {
            return Scalar.class.isAssignableFrom(plain) || Records.of(plain).isInline()
                    ? scalar(plain, arguments, hints)
                    : productOf(plain, arguments);
        } else if (!Records.casesOf(plain).isEmpty()) {
            return variants(plain, arguments);
        }
        throw new IllegalStateException(Mappings.missing(plain));
    }

    private static Class<?> rawOf(Type type) {
        return type instanceof Class<?> plain
                ? plain
                : type instanceof ParameterizedType generic
                        ? (Class<?>) generic.getRawType()
                        : TypeToken.of(type).getRawType();
    }

    private static ImmutableMap<String, Object> constantsOf(Class<?> type) {
        return Maps.uniqueIndex(
                Arrays.<Object>asList(type.getEnumConstants()), constant -> Records.nameOf((Enum<?>) constant));
    }

    private static Many many(Class<?> declared, Container container, List<Type> arguments, Hints hints) {
        Schema item = schemaOf(arguments.get(arguments.size() - 1), hints.forItems());
        if (container.kind() == Many.Kind.MAP) {
            Schema key = declared == IdMap.class ? Leaves.ID_MAP_KEY : schemaOf(arguments.get(0));
            item = Schemas.tuple("entry", List.of(new Field("key", key), new Field("value", item)));
        } else if (container.kind() == Many.Kind.OPTION) {
            item = schemaOf(arguments.get(0), hints);
            return new Many(declared, container.kind(), item, 0, 1, Containers::itemsOf, container.maker());
        }
        return new Many(
                declared,
                container.kind(),
                item,
                hints.minSize(),
                hints.maxSize(),
                Containers::itemsOf,
                container.maker());
    }

    private static Schema scalar(Class<?> type, List<Type> arguments, Hints hints) {
        Records record = Records.of(type);
        checkState(record.components().size() == 1, "%s is a Scalar, so it must have one component", type.getName());
        Records.Component only = record.components().get(0);
        Schema schema = Schemas.mapped(
                type,
                schemaOf(resolve(only.type(), type, arguments), hints.and(only)),
                scalar -> requireNonNull(record.valuesOf(scalar)[0]),
                inner -> record.create(inner));
        return Id.class.isAssignableFrom(type) && schema instanceof Schema.Whole whole
                ? Leaves.asId(whole, Schema.Whole.Role.ID)
                : schema;
    }

    private static Product productOf(Class<?> type, List<Type> arguments) {
        Map<List<Type>, Product> known = PRODUCTS.get(type);
        Product product = known.get(arguments);
        return product != null ? product : known.computeIfAbsent(arguments, unused -> newProduct(type, arguments));
    }

    private static Product newProduct(Class<?> type, List<Type> arguments) {
        Records record = Records.of(type);
        List<Records.Component> components = record.components();
        int[] nullable = IntStream.range(0, components.size())
                .filter(i -> components.get(i).nullable())
                .toArray();
        return new Product(
                record.name(),
                type,
                () -> Lists.transform(components, component -> field(component, type, arguments)),
                value -> {
                    Object[] values = record.valuesOf(value);
                    for (int i : nullable) {
                        values[i] = Optional.ofNullable(values[i]);
                    }
                    return Arrays.asList(values);
                },
                parts -> {
                    Object[] values = parts.toArray();
                    for (int i : nullable) {
                        values[i] = ((Optional<?>) values[i]).orElse(null);
                    }
                    return record.create(values);
                });
    }

    private static Field field(Records.Component component, Class<?> owner, List<Type> arguments) {
        Type type = resolve(component.type(), owner, arguments);
        Hints hints = Hints.NONE.and(component);
        try {
            return new Field(
                    component.name(),
                    component.nullable()
                            ? many(Optional.class, Containers.of(Optional.class).orElseThrow(), List.of(type), hints)
                            : schemaOf(type, hints),
                    component.annotation(Default.class).map(Default::value).orElse(null),
                    component.nullable());
        } catch (IllegalStateException | IllegalArgumentException e) {
            throw new IllegalStateException(owner.getSimpleName() + "." + component.name() + ": " + e.getMessage(), e);
        }
    }

    private static Type resolve(Type type, Class<?> owner, List<Type> arguments) {
        for (int i = 0; i < arguments.size(); i++) {
            type = new TypeResolver()
                    .where(owner.getTypeParameters()[i], arguments.get(i))
                    .resolveType(type);
        }
        return type;
    }

    /** Each constant of a permitted enum is a case with no fields. */
    private static Schema variants(Class<?> type, List<Type> arguments) {
        List<Object> keys = new ArrayList<>();
        ImmutableList.Builder<Product> cases = ImmutableList.builder();
        for (Class<?> each : Records.casesOf(type)) {
            if (each.isEnum()) {
                constantsOf(each).forEach((name, constant) -> {
                    keys.add(constant);
                    cases.add(new Product(name, each, List::of, value -> List.of(), parts -> constant));
                });
            } else {
                checkState(Records.isRecord(each), "%s must be a record or an enum", each.getName());
                keys.add(each);
                cases.add(productOf(each, argumentsOfCase(each, type, arguments)));
            }
        }
        return new Schema.Variants(
                type, cases.build(), value -> keys.indexOf(value instanceof Enum ? value : value.getClass()));
    }

    private static List<Type> argumentsOfCase(Class<?> each, Class<?> sealed, List<Type> arguments) {
        if (arguments.isEmpty()) {
            return arguments;
        }
        List<Type> passedOn = Stream.of(sealed.getTypeParameters())
                .map(parameter -> TypeToken.of(each).resolveType(parameter).getType())
                .toList();
        return Stream.of(each.getTypeParameters())
                .map(own -> passedOn.contains(own) ? arguments.get(passedOn.indexOf(own)) : Object.class)
                .toList();
    }
}
