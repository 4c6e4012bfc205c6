package dev.chainstep.model.internal.schema;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.graph.Traverser;
import dev.chainstep.model.Bytes;
import dev.chainstep.model.Model;
import dev.chainstep.model.internal.schema.Schema.Binary;
import dev.chainstep.model.internal.schema.Schema.Field;
import dev.chainstep.model.internal.schema.Schema.Many;
import dev.chainstep.model.internal.schema.Schema.Mapped;
import dev.chainstep.model.internal.schema.Schema.Product;
import dev.chainstep.model.internal.schema.Schema.Variants;
import dev.chainstep.model.internal.schema.Schema.Whole;
import java.lang.reflect.Type;
import java.math.BigInteger;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Finds the schemas of Java types, values and models, and builds others by hand. */
public final class Schemas {
    private Schemas() {}

    /** Throws {@link IllegalStateException}, at once or when its fields are asked for, if a class has no known form. */
    public static Schema ofType(Type type) {
        return JavaTypes.schemaOf(type);
    }

    /** Of the class of an operation, a config or another record. */
    public static Product ofRecord(Class<?> type) {
        return JavaTypes.productOf(type);
    }

    /** Of an operation, a config or another record. */
    public static Product of(Object value) {
        return value instanceof Described described ? described.schema() : ofRecord(value.getClass());
    }

    /** By their names in a trace, without the chain's own. */
    public static ImmutableMap<String, Product> operationsOf(Model<?, ?> model) {
        return model instanceof DescribedModel described
                ? Maps.uniqueIndex(described.operationSchemas(), Product::name)
                : ImmutableMap.copyOf(Maps.transformValues(model.operationsByName(), Schemas::ofRecord));
    }

    public static Product configOf(Model<?, ?> model) {
        return model instanceof DescribedModel described ? described.configSchema() : ofRecord(model.configType());
    }

    /** Throws {@link IllegalStateException} if a model's config or operations hold a class that has no known form. */
    public static void check(Model<?, ?> model) {
        Traverser.<Schema>forGraph(Schemas::inside)
                .breadthFirst(Iterables.concat(
                        List.of(configOf(model)), operationsOf(model).values()))
                .forEach(reached -> {});
    }

    /** A schema and all that can stand inside it, each once. */
    public static Iterable<Schema> within(Schema root) {
        return Traverser.<Schema>forGraph(Schemas::inside).depthFirstPreOrder(root);
    }

    /** The schemas that can stand directly inside one. */
    public static List<? extends Schema> inside(Schema schema) {
        if (schema instanceof Product product) {
            return Lists.transform(product.fields(), Field::schema);
        } else if (schema instanceof Variants variants) {
            return variants.cases();
        } else if (schema instanceof Many many) {
            return List.of(many.item());
        }
        return schema instanceof Mapped mapped ? List.of(mapped.inner()) : List.of();
    }

    /** A {@code BigInteger} that must be within bounds. */
    public static Whole whole(BigInteger min, BigInteger max, Whole.Role role) {
        return new Whole(BigInteger.class, role, min, max, BigInteger.ZERO, BigInteger.class::cast, number -> {
            checkArgument(
                    min.compareTo(number) <= 0 && number.compareTo(max) <= 0,
                    "%s is not in %s to %s",
                    number,
                    min,
                    max);
            return number;
        });
    }

    /** {@link Bytes} whose length must be within bounds. */
    public static Binary bytes(int minSize, int maxSize) {
        return new Binary(Bytes.class, minSize, maxSize, Bytes.class::cast, bytes -> {
            checkSize(bytes.length(), minSize, maxSize, "bytes");
            return bytes;
        });
    }

    /** An {@code ImmutableList} whose length must be within bounds. */
    public static Many list(Schema item, int minSize, int maxSize) {
        return new Many(ImmutableList.class, Many.Kind.LIST, item, minSize, maxSize, Containers::itemsOf, items -> {
            checkSize(items.size(), minSize, maxSize, "items");
            return ImmutableList.copyOf(items);
        });
    }

    /** Named fields whose values are held in an {@code ImmutableList}. */
    public static Product tuple(String name, List<Field> fields) {
        return new Product(name, ImmutableList.class, () -> fields, Containers::itemsOf, ImmutableList::copyOf);
    }

    /** Named fields whose values a class holds, such as a {@link Described} operation. They may hold the result. */
    public static <T> Product product(
            String name,
            Class<T> type,
            Supplier<List<Field>> fields,
            Function<T, List<Object>> reader,
            Function<List<Object>, T> maker) {
        return new Product(name, type, fields, value -> reader.apply(type.cast(value)), maker::apply);
    }

    /** A class that stands for a value of another schema. One that stands for an integer or bytes is itself a leaf. */
    public static Schema mapped(
            Class<?> type, Schema inner, Function<Object, Object> reader, Function<Object, Object> maker) {
        if (inner instanceof Whole whole) {
            return new Whole(
                    type,
                    whole.role(),
                    whole.min(),
                    whole.max(),
                    whole.simplest(),
                    reader.andThen(whole.reader()),
                    whole.maker().andThen(maker));
        } else if (inner instanceof Binary binary) {
            return new Binary(
                    type,
                    binary.minSize(),
                    binary.maxSize(),
                    reader.andThen(binary.reader()),
                    binary.maker().andThen(maker));
        }
        return new Mapped(type, inner, reader, maker, null);
    }

    private static void checkSize(int size, int least, int most, String what) {
        checkArgument(
                least <= size && size <= most,
                "expected %s %s, found %s",
                least == most ? least : least + " to " + most,
                what,
                size);
    }
}
