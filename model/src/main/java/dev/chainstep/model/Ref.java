package dev.chainstep.model;

import org.jspecify.annotations.Nullable;

/**
 * A model's id for something whose real id the SUT picks. A trace holds the model's id. The SUT gets the result that it
 * returned for the {@link Creation} of that id, or {@code null} if it returned none.
 */
public record Ref(long value, @Nullable Value result) implements Id {
    public Ref {
        Id.check(value);
    }

    public Ref(long value) {
        this(value, null);
    }
}
