package dev.chainstep.properties.unit;

import dev.chainstep.model.Key;
import dev.chainstep.model.Value;
import org.jspecify.annotations.Nullable;

/** An entity that is not as it should be. A null value is an absent key. */
public record Difference(
        String store,
        Key key,
        @Nullable Value expected,
        @Nullable Value found) {}
