package dev.chainstep.model;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Primitives;
import dev.chainstep.model.internal.Mappings;
import java.util.function.Function;

/** A record of one component that is written as that component alone, such as an amount or a slot. */
public interface Scalar {
    /**
     * Lets a class that is not yours stand for a known type, in every suite of this JVM. It is then drawn, written,
     * compared and shrunk as that type. Whatever {@code fromKnown} throws refuses the value.
     */
    static <T, K> void map(Class<T> type, Class<K> known, Function<T, K> toKnown, Function<K, T> fromKnown) {
        Class<K> boxed = Primitives.wrap(known);
        Mappings.declare(new Mappings.Mapping(type, known, value -> toKnown.apply(type.cast(value)), value -> {
            try {
                return fromKnown.apply(boxed.cast(value));
            } catch (RuntimeException e) {
                throw new IllegalArgumentException("not a valid " + type.getSimpleName() + ": " + e, e);
            }
        }));
    }

    /** The object of a {@linkplain #map mapped} class that a known value stands for. */
    static <T> T make(Class<T> type, Object known) {
        return type.cast(requireNonNull(Mappings.of(type), () -> Mappings.missing(type))
                .maker()
                .apply(known));
    }
}
