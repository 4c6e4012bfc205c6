package dev.chainstep.model.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.util.Objects.requireNonNull;

import com.google.common.base.CaseFormat;
import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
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
    public record Component(String name, Type type, boolean nullable, AnnotatedElement annotations) {
        public <A extends Annotation> Optional<A> annotation(Class<A> kind) {
            return Optional.ofNullable(annotations.getAnnotation(kind));
        }
    }

    private static final ClassValue<Records> CACHE = new ClassValue<>() {
        @Override
        protected Records computeValue(Class<?> type) {
            return new Records(type);
        }
    };

    private final String name;
    private final ImmutableList<Component> components;
    private final Supplier<Boolean> hasTwin;
    private final Method[] accessors;
    private final Constructor<?> constructor;

    private Records(Class<?> type) {
        checkArgument(type.isRecord(), "%s must be a record", type.getName());
        name = CaseFormat.UPPER_CAMEL.to(CaseFormat.LOWER_CAMEL, type.getSimpleName());
        List<RecordComponent> declared = List.of(type.getRecordComponents());
        components = declared.stream()
                .map(each -> new Component(
                        each.getName(),
                        each.getGenericType(),
                        each.getAnnotatedType().isAnnotationPresent(Nullable.class),
                        each))
                .collect(toImmutableList());
        accessors = declared.stream().map(RecordComponent::getAccessor).toArray(Method[]::new);
        try {
            constructor = type.getDeclaredConstructor(
                    declared.stream().map(RecordComponent::getType).toArray(Class<?>[]::new));
        } catch (NoSuchMethodException impossible) {
            throw new LinkageError(type + " has no canonical constructor", impossible);
        }
        hasTwin = Suppliers.memoize(() -> siblingsOf(type)
                .anyMatch(other ->
                        other != type && isRecord(other) && of(other).names().equals(names())));
        constructor.setAccessible(true);
        Method.setAccessible(accessors, true);
    }

    public static boolean isRecord(Class<?> type) {
        return type.isRecord();
    }

    public static Records of(Class<?> type) {
        return CACHE.get(type);
    }

    /** The classes that a sealed type stands for, those of the sealed types below it too; none for another type. */
    public static List<Class<?>> casesOf(Class<?> type) {
        return type.isSealed() && !type.isEnum()
                ? Stream.of(type.getPermittedSubclasses())
                        .flatMap(each -> casesOf(each).isEmpty() ? Stream.of(each) : casesOf(each).stream())
                        .distinct()
                        .toList()
                : List.of();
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
        return false;
    }

    public ImmutableList<Component> components() {
        return components;
    }

    /** A value is null where the record holds null. */
    public Object[] valuesOf(Object record) {
        Object[] values = new Object[accessors.length];
        try {
            for (int i = 0; i < values.length; i++) {
                values[i] = accessors[i].invoke(record);
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot read " + name, e);
        }
        return values;
    }

    /** Calls the canonical constructor, and passes on what it throws. */
    public Object create(@Nullable Object... values) {
        try {
            return constructor.newInstance(values);
        } catch (InvocationTargetException e) {
            Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
            throw new IllegalStateException(e);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot create " + name, e);
        }
    }
}
