package dev.chainstep.model.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.base.CaseFormat;
import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.vavr.control.Try;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes records apart and puts them together, by reflection. */
public final class Records {
    public record Component(
            String name, Type type, boolean nullable, AnnotatedElement annotations, Reflective<Object> reader) {
        public <A extends Annotation> Optional<A> annotation(Class<A> kind) {
            return Optional.ofNullable(annotations.getAnnotation(kind));
        }
    }

    public interface Reflective<A> {
        Object call(A argument) throws ReflectiveOperationException;
    }

    /** @param inline whether it stands for its one component, as a value class does */
    record Layout(List<Component> components, Reflective<Object[]> maker, boolean inline) {}

    private static final ClassValue<Boolean> IS_KOTLIN_RECORD = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return kotlinMetadataOf(type).isPresent() && new KotlinClass(type).isRecord();
        }
    };

    private static final ClassValue<Records> CACHE = new ClassValue<>() {
        @Override
        protected Records computeValue(Class<?> type) {
            return new Records(type);
        }
    };

    private final String name;
    private final ImmutableList<Component> components;
    private final Supplier<Boolean> hasTwin;
    private final Layout layout;

    private Records(Class<?> type) {
        checkArgument(isRecord(type), "%s must be a record", type.getName());
        name = CaseFormat.UPPER_CAMEL.to(CaseFormat.LOWER_CAMEL, type.getSimpleName());
        layout = kotlinMetadataOf(type).isPresent() ? new KotlinClass(type).layout() : layoutOf(type);
        components = ImmutableList.copyOf(layout.components());
        hasTwin = Suppliers.memoize(() -> siblingsOf(type)
                .anyMatch(other ->
                        other != type && isRecord(other) && of(other).names().equals(names())));
    }

    private static Layout layoutOf(Class<?> type) {
        List<RecordComponent> declared = List.of(type.getRecordComponents());
        Constructor<?> constructor = Try.of(() -> type.getDeclaredConstructor(
                        declared.stream().map(RecordComponent::getType).toArray(Class<?>[]::new)))
                .get();
        constructor.setAccessible(true);
        return new Layout(
                declared.stream()
                        .map(each -> {
                            Method accessor = each.getAccessor();
                            accessor.setAccessible(true);
                            return new Component(
                                    each.getName(),
                                    each.getGenericType(),
                                    isNullable(each),
                                    each,
                                    record -> accessor.invoke(record));
                        })
                        .toList(),
                constructor::newInstance,
                false);
    }

    /** By any library's annotation that is kept at run time. */
    private static boolean isNullable(RecordComponent component) {
        return Stream.of(component.getAnnotatedType(), component.getAccessor())
                .flatMap(element -> Stream.of(element.getAnnotations()))
                .anyMatch(each -> each.annotationType().getSimpleName().equals("Nullable"));
    }

    /** Whether it is a record, or one of Kotlin's data classes, value classes or objects. */
    public static boolean isRecord(Class<?> type) {
        return type.isRecord() || IS_KOTLIN_RECORD.get(type);
    }

    public static Records of(Class<?> type) {
        return CACHE.get(type);
    }

    /** The classes that a sealed type stands for, those of the sealed types below it too; none for another type. */
    public static List<Class<?>> casesOf(Class<?> type) {
        return directCasesOf(type).stream()
                .flatMap(each -> casesOf(each).isEmpty() ? Stream.of(each) : casesOf(each).stream())
                .distinct()
                .toList();
    }

    public static List<Class<?>> directCasesOf(Class<?> type) {
        if (type.isSealed()) {
            return type.isEnum() ? List.of() : List.of(type.getPermittedSubclasses());
        }
        return kotlinMetadataOf(type).isPresent() ? new KotlinClass(type).cases() : List.of();
    }

    /** Found by name, since only Kotlin's users have its library. */
    static Optional<Annotation> kotlinMetadataOf(Class<?> type) {
        return Stream.of(type.getDeclaredAnnotations())
                .filter(each -> each.annotationType().getName().equals("kotlin.Metadata"))
                .findFirst();
    }

    /** An enum's {@code toString()} if it has its own, else its name in kebab case. */
    public static String nameOf(Enum<?> constant) {
        String text = constant.toString();
        return text.equals(constant.name()) ? CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_HYPHEN, text) : text;
    }

    /** The record's simple name in lower camel case. */
    public String name() {
        return name;
    }

    /** Its name as a case of a sealed type. */
    public String caseName() {
        return CaseFormat.LOWER_CAMEL.to(CaseFormat.LOWER_HYPHEN, name);
    }

    /** Whether it is a case of a sealed type of which another case has components of the same names. */
    public boolean hasTwin() {
        return hasTwin.get();
    }

    private Set<String> names() {
        return Set.copyOf(Lists.transform(components, Component::name));
    }

    private static Stream<Class<?>> siblingsOf(Class<?> type) {
        return Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
                .flatMap(parent -> Stream.concat(casesOf(parent).stream(), siblingsOf(parent)));
    }

    public boolean isInline() {
        return layout.inline;
    }

    public ImmutableList<Component> components() {
        return components;
    }

    /** A value is null where the record holds null. */
    public Object[] valuesOf(Object record) {
        Object[] values = new Object[components.size()];
        try {
            for (int i = 0; i < values.length; i++) {
                values[i] = components.get(i).reader.call(record);
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot read " + name, e);
        }
        return values;
    }

    /** Calls the canonical constructor, and passes on what it throws. */
    public Object create(@Nullable Object... values) {
        try {
            return layout.maker.call(values);
        } catch (InvocationTargetException e) {
            Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
            throw new IllegalStateException(e);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot create " + name, e);
        }
    }
}
