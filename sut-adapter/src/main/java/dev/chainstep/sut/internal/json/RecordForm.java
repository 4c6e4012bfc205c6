package dev.chainstep.sut.internal.json;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.base.CaseFormat;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.chainstep.model.Amount;
import dev.chainstep.model.Default;
import dev.chainstep.model.Fields;
import dev.chainstep.model.Numeral;
import dev.chainstep.model.Records;
import dev.chainstep.model.Simplest;
import dev.chainstep.model.Value;
import dev.chainstep.sut.Names;
import io.vavr.control.Option;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Reads and writes a record as a JSON object. Reading throws {@link IllegalArgumentException} with the cause. */
public final class RecordForm {
    /**
     * One component.
     *
     * @param absent what to read when the field is left out; null if it is required
     * @param variants for a sealed interface, its records by name, whose fields stand beside this one
     */
    private record Field(
            String name, Form form, @Nullable Value absent, boolean omitAbsent, Map<String, Class<?>> variants) {}

    private final Dialect dialect;
    private final Records type;
    private final Value variantName;
    private final ImmutableList<Field> fields;
    private final @Nullable Value[] simplest;

    RecordForm(Class<?> type, Dialect dialect) {
        this.dialect = dialect;
        this.type = Records.of(type);
        variantName = Value.of(variantName(type));
        fields = ImmutableList.copyOf(Lists.transform(this.type.components(), component -> field(component, dialect)));
        simplest = new Value[fields.size()];
        for (int i = 0; i < simplest.length; i++) {
            Simplest given = this.type.components().get(i).getAnnotation(Simplest.class);
            simplest[i] = given == null ? fields.get(i).absent : Value.of(given.value());
        }
    }

    public static RecordForm of(Class<?> type) {
        return Dialect.TRACE.get(type);
    }

    public static <T> T read(Class<T> type, Value value) {
        return type.cast(of(type).read(value));
    }

    public static Value valueOf(Object record) {
        return of(record.getClass()).write(record);
    }

    /** The value of a component with a {@link Default} or a {@link Simplest}. */
    public Optional<Object> defaultOf(int component) {
        Field field = fields.get(component);
        return Optional.ofNullable(simplest[component])
                .filter(value -> !(value instanceof Value.Null))
                .map(field.form::read);
    }

    private static Field field(RecordComponent component, Dialect dialect) {
        String name = component.getName();
        Class<?> type = component.getType();
        if (type.isSealed() && type.isInterface() && type != Value.class && type.getTypeParameters().length == 0) {
            Map<String, Class<?>> variants = new LinkedHashMap<>();
            Stream.of(type.getPermittedSubclasses()).forEach(variant -> variants.put(variantName(variant), variant));
            return new Field(name, Forms.of(String.class, false, dialect), null, false, variants);
        }
        Form form = Forms.of(component.getGenericType(), component.isAnnotationPresent(Amount.class), dialect);
        Default given = component.getAnnotation(Default.class);
        if (given != null) {
            Value text = Value.of(given.value());
            boolean bare =
                    type == String.class || type.isEnum() || (type == BigFraction.class && text instanceof Numeral);
            Value fallback = bare ? text : JsonText.parse(given.value());
            return new Field(name, form, fallback, true, Map.of());
        } else if (component.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
            return new Field(
                    name,
                    new Form(value -> value instanceof Value.Null ? null : form.read(value), form.writer()),
                    Value.Null.NULL,
                    false,
                    Map.of());
        }
        return new Field(name, form, type == Option.class ? Value.Null.NULL : null, true, Map.of());
    }

    private static String variantName(Class<?> variant) {
        return CaseFormat.UPPER_CAMEL.to(CaseFormat.LOWER_HYPHEN, variant.getSimpleName());
    }

    Object read(Value value) {
        return read(value.asFields(), "field", List.of());
    }

    /** Reads an object that may hold other fields too; {@code what} names a field in complaints. */
    Object read(Fields object, String what, List<String> others) {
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
        return create(object, what);
    }

    private void collectNames(Fields object, List<String> names) {
        for (Field field : fields) {
            names.add(field.name);
            if (!field.variants.isEmpty()) {
                variant(field, object).collectNames(object, names);
            }
        }
    }

    private Object create(Fields object, String what) {
        @Nullable Object[] values = new Object[fields.size()];
        for (int i = 0; i < values.length; i++) {
            Field field = fields.get(i);
            Value given = object.get(field.name);
            Value value = given == null ? field.absent : given;
            if (value == null) {
                throw new IllegalArgumentException("the " + what + " \"" + field.name + "\" is missing");
            }
            values[i] = field.variants.isEmpty()
                    ? field.form.read(field.name, value)
                    : variant(field, object).create(object, what);
        }
        return type.create(values);
    }

    private RecordForm variant(Field field, Fields object) {
        Value name = object.get(field.name);
        if (name == null) {
            throw new IllegalArgumentException("\"" + field.name + "\" is missing");
        }
        return dialect.get(Forms.lookUp(field.name, name.toString(), field.variants));
    }

    Value write(Object record) {
        Fields.Builder object = new Fields.Builder();
        write(record, object);
        return object.build();
    }

    void write(Object record, Fields.Builder object) {
        @Nullable Object[] values = type.valuesOf(record);
        for (int i = 0; i < values.length; i++) {
            Field field = fields.get(i);
            if (field.variants.isEmpty()) {
                Value value = field.form.write(values[i]);
                if (!field.omitAbsent || !value.equals(field.absent)) {
                    add(field.name, value, object);
                }
            } else {
                Object variant = requireNonNull(values[i]);
                RecordForm form = dialect.get(variant.getClass());
                add(field.name, form.variantName, object);
                form.write(variant, object);
            }
        }
    }

    private static void add(String name, Value value, Fields.Builder object) {
        checkArgument(object.put(name, value), "two fields are named \"%s\"", name);
    }
}
