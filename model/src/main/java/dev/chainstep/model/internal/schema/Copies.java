package dev.chainstep.model.internal.schema;

import com.google.common.collect.ImmutableCollection;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import dev.chainstep.model.Address;
import dev.chainstep.model.Bytes;
import dev.chainstep.model.Hash;
import java.util.Collection;
import java.util.Map;
import java.util.Set;

/** Keeps operations and configs safe from a SUT that changes its arguments in place. */
public final class Copies {
    private static final Set<Class<?>> IMMUTABLE_BYTES = Set.of(Bytes.class, Address.class, Hash.class);

    /** This is asked at every step. */
    private static final ClassValue<Boolean> NEVER_CHANGES = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return !Described.class.isAssignableFrom(type)
                    && !Schemas.ofRecord(type).holdsMutable();
        }
    };

    private Copies() {}

    /** A deep copy of an operation or a config whose schema has arrays or JDK collections in it; else the same object. */
    @SuppressWarnings("unchecked")
    public static <T> T of(T root) {
        return NEVER_CHANGES.get(root.getClass()) ? root : (T) copy(Schemas.of(root), root);
    }

    static boolean holdsMutable(Schema schema) {
        return Iterables.any(Schemas.within(schema), Copies::isMutable);
    }

    private static boolean isMutable(Schema schema) {
        if (schema instanceof Schema.Many many) {
            Class<?> type = many.type();
            return type.isArray()
                    || type == Iterable.class
                    || (Collection.class.isAssignableFrom(type) && !ImmutableCollection.class.isAssignableFrom(type))
                    || (Map.class.isAssignableFrom(type) && type != ImmutableMap.class);
        }
        return schema instanceof Schema.Carried
                || (schema instanceof Schema.Binary binary && !IMMUTABLE_BYTES.contains(binary.type()));
    }

    private static Object copy(Schema schema, Object value) {
        if (schema instanceof Schema.Product product && !product.holdsMutable()) {
            return value;
        } else if (schema instanceof Schema.Binary binary) {
            return isMutable(binary) ? binary.make(binary.bytesOf(value)) : value;
        } else if (schema instanceof Schema.Carried) {
            return of(value);
        }
        Object copy = schema.mapParts(value, Copies::copy);
        return copy == value && isMutable(schema) ? schema.withParts(value, schema.parts(value)) : copy;
    }
}
