package dev.chainstep.sut.internal.json;

import dev.chainstep.model.Value;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How one Java type is read from and written to a value. Reading throws {@link IllegalArgumentException}. */
record Form(Function<Value, @Nullable Object> reader, Function<Object, Value> writer) {
    @Nullable
    Object read(Value value) {
        return reader.apply(value);
    }

    /** Reads a part of something larger, and names the part in any complaint. */
    @Nullable
    Object read(Object part, Value value) {
        try {
            return read(value);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(part + ": " + e.getMessage(), e);
        }
    }

    Value write(@Nullable Object object) {
        return object == null ? Value.Null.NULL : writer.apply(object);
    }
}
