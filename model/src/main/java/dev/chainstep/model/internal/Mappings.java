package dev.chainstep.model.internal;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The classes that users have mapped to known types. */
public final class Mappings {
    public record Mapping(
            Class<?> type, Class<?> known, Function<Object, Object> reader, Function<Object, Object> maker) {}

    private static final Map<Class<?>, Mapping> DECLARED = new ConcurrentHashMap<>();

    private Mappings() {}

    public static void declare(Mapping mapping) {
        DECLARED.put(mapping.type, mapping);
    }

    /** What to tell a user whose class has no form. */
    public static String missing(Class<?> type) {
        return type.getName() + " has no known form. Use a record, or first map it to a known type, as with Scalar.map("
                + type.getSimpleName() + ".class, String.class, toText, fromText)";
    }

    /** The mapping of a class, or of its nearest supertype that has one. */
    public static @Nullable Mapping of(Class<?> type) {
        if (DECLARED.isEmpty()) {
            return null;
        }
        Class<?> nearest = null;
        for (Class<?> declared : DECLARED.keySet()) {
            if (declared.isAssignableFrom(type) && (nearest == null || nearest.isAssignableFrom(declared))) {
                nearest = declared;
            }
        }
        return nearest == null ? null : DECLARED.get(nearest);
    }
}
