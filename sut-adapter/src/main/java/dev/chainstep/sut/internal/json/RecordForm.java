package dev.chainstep.sut.internal.json;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.chainstep.model.Fields;
import dev.chainstep.model.Value;
import dev.chainstep.model.internal.Records;
import dev.chainstep.model.internal.schema.Described;
import dev.chainstep.model.internal.schema.Schema;
import dev.chainstep.model.internal.schema.Schema.Product;
import dev.chainstep.model.internal.schema.Schema.Variants;
import dev.chainstep.model.internal.schema.Schemas;
import dev.chainstep.sut.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Reads and writes a {@link Product} as a JSON object. Reading throws {@link IllegalArgumentException} with the cause. */
public final class RecordForm {
    /**
     * One field.
     *
     * @param absent what to read when the field is left out; null if it is required
     * @param flat whether it is of a sealed type whose case's fields stand beside it, as they do if no names can clash
     */
    private record Field(
            String name, Schema schema, @Nullable Value absent, boolean omitAbsent, boolean flat) {}

    private static final Map<Product, RecordForm> KNOWN = new ConcurrentHashMap<>();

    private final Product product;
    private final ImmutableList<Field> fields;

    private RecordForm(Product product) {
        this.product = product;
        boolean flat = flatNames(product, new HashSet<>()).isPresent();
        fields = ImmutableList.copyOf(Lists.transform(
                product.fields(),
                field -> new Field(
                        field.name(),
                        field.schema(),
                        absent(field),
                        !field.nullable() || field.fallback() != null,
                        flat && field.schema() instanceof Variants)));
    }

    public static RecordForm of(Product product) {
        RecordForm known = KNOWN.get(product);
        return known != null ? known : KNOWN.computeIfAbsent(product, RecordForm::new);
    }

    public static <T> T read(Class<T> type, Value value) {
        return type.cast(Forms.TRACE.read(Schemas.ofRecord(type), value));
    }

    public static Value valueOf(Object record) {
        return Forms.TRACE.write(Schemas.of(record), record);
    }

    /** The value of a field with a {@code Default}. */
    public Optional<Object> defaultOf(int index) {
        Field field = fields.get(index);
        return Optional.ofNullable(field.absent)
                .filter(value -> !(value instanceof Value.Null))
                .map(value -> Forms.TRACE.read(field.schema, value));
    }

    static String caseName(Product variant) {
        return Records.isRecord(variant.type()) && !Described.class.isAssignableFrom(variant.type())
                ? Records.of(variant.type()).caseName()
                : variant.name();
    }

    static Product caseNamed(Variants variants, String what, String name) {
        return Forms.lookUp(what, name, Maps.uniqueIndex(variants.cases(), RecordForm::caseName));
    }

    private static @Nullable Value absent(Schema.Field field) {
        String text = field.fallback();
        Schema schema = field.schema();
        if (text == null) {
            return schema instanceof Schema.Many many && many.kind() == Schema.Many.Kind.OPTION
                    ? Value.Null.NULL
                    : null;
        }
        boolean bare = schema instanceof Schema.Text
                || schema instanceof Schema.Choice
                || !text.matches("(?s)\\s*(true|false|null|-?\\d+|[\\[{\"].*)\\s*");
        return bare ? Value.of(text) : JsonText.parse(text);
    }

    /** The names that a product may write with its cases' fields beside its own; empty if two could be the same. */
    private static Optional<Set<String>> flatNames(Product product, Set<Product> around) {
        Set<String> names = new HashSet<>(Lists.transform(product.fields(), Schema.Field::name));
        boolean apart = around.add(product);
        for (Schema.Field field : product.fields()) {
            Set<String> beside = new HashSet<>();
            for (Product each : field.schema() instanceof Variants variants ? variants.cases() : List.<Product>of()) {
                Optional<Set<String>> inner = apart ? flatNames(each, around) : Optional.empty();
                apart = inner.isPresent() && !inner.get().contains(OperationForm.ACTION);
                inner.ifPresent(beside::addAll);
            }
            apart &= Collections.disjoint(names, beside);
            names.addAll(beside);
        }
        around.remove(product);
        return apart ? Optional.of(names) : Optional.empty();
    }

    /** Reads an object that may hold other fields too; {@code what} names a field in complaints. */
    Object read(Fields object, String what, List<String> others, Forms forms) {
        List<String> known = new ArrayList<>(others);
        // A mistyped name is reported as such, rather than as the field that it leaves missing.
        collectNames(object, known);
        for (int i = 0; i < object.size(); i++) {
            String name = object.nameAt(i);
            if (!known.contains(name)) {
                throw new IllegalArgumentException(
                        Names.unknown(what, name, known.subList(others.size(), known.size())));
            }
        }
        return create(object, what, forms);
    }

    private void collectNames(Fields object, List<String> names) {
        for (Field field : fields) {
            names.add(field.name);
            RecordForm beside = caseBeside(field, object);
            if (beside != null) {
                beside.collectNames(object, names);
            }
        }
    }

    private Object create(Fields object, String what, Forms forms) {
        List<Object> values = new ArrayList<>(fields.size());
        for (Field field : fields) {
            Value given = object.get(field.name);
            Value value = given == null ? field.absent : given;
            if (value == null) {
                throw new IllegalArgumentException("the " + what + " \"" + field.name + "\" is missing");
            }
            RecordForm beside = caseBeside(field, object);
            values.add(
                    beside == null ? forms.read(field.name, field.schema, value) : beside.create(object, what, forms));
        }
        return product.make(values);
    }

    private static @Nullable RecordForm caseBeside(Field field, Fields object) {
        if (!(field.schema instanceof Variants variants)) {
            return null;
        }
        Value name = object.get(field.name);
        checkArgument(name != null || field.absent != null, "\"%s\" is missing", field.name);
        return name == null || name instanceof Fields ? null : of(caseNamed(variants, field.name, name.toString()));
    }

    void write(Object record, Fields.Builder object, Forms forms) {
        List<Object> values = product.parts(record);
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            if (field.flat) {
                Product variant = ((Variants) field.schema).caseOf(values.get(i));
                add(field.name, Value.of(caseName(variant)), object);
                of(variant).write(values.get(i), object, forms);
            } else {
                Value value = forms.write(field.schema, values.get(i));
                if (!field.omitAbsent
                        || !value.equals(field.absent)
                        || (field.schema instanceof Schema.Text
                                && !values.get(i).equals(String.valueOf(field.absent)))) {
                    add(field.name, value, object);
                }
            }
        }
    }

    private static void add(String name, Value value, Fields.Builder object) {
        checkArgument(object.put(name, value), "two fields are named \"%s\"", name);
    }
}
