package dev.chainstep.model;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.base.CaseFormat;
import com.google.common.base.Throwables;
import com.google.common.collect.ImmutableList;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import org.jspecify.annotations.Nullable;

/** Takes records apart and puts them together, for the JSON form and for the shrinker. */
public final class Records {
    private static final ClassValue<Records> CACHE = new ClassValue<>() {
        @Override
        protected Records computeValue(Class<?> type) {
            return new Records(type);
        }
    };

    private final String name;
    private final ImmutableList<RecordComponent> components;
    private final Fields.Shape shape;
    private final Method[] accessors;
    private final Constructor<?> constructor;

    private Records(Class<?> type) {
        checkArgument(type.isRecord(), "%s must be a record", type.getName());
        name = CaseFormat.UPPER_CAMEL.to(CaseFormat.LOWER_CAMEL, type.getSimpleName());
        components = ImmutableList.copyOf(type.getRecordComponents());
        shape = new Fields.Shape(
                components.stream().map(RecordComponent::getName).toArray(String[]::new));
        accessors = components.stream().map(RecordComponent::getAccessor).toArray(Method[]::new);
        try {
            constructor = type.getDeclaredConstructor(
                    components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new));
        } catch (NoSuchMethodException impossible) {
            throw new LinkageError(type + " has no canonical constructor", impossible);
        }
        constructor.setAccessible(true);
        Method.setAccessible(accessors, true);
    }

    public static Records of(Class<?> type) {
        return CACHE.get(type);
    }

    /** The record's simple name in lower camel case. */
    public String name() {
        return name;
    }

    public ImmutableList<RecordComponent> components() {
        return components;
    }

    Fields.Shape shape() {
        return shape;
    }

    public @Nullable Object[] valuesOf(Object record) {
        @Nullable Object[] values = new Object[accessors.length];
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
