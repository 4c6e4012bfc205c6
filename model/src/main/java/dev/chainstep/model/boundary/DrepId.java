package dev.chainstep.model.boundary;

import dev.chainstep.model.Id;

/** A delegated representative in governance. */
public record DrepId(long value) implements Id {
    public DrepId {
        Id.check(value);
    }
}
