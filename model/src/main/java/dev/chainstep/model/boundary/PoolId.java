package dev.chainstep.model.boundary;

import dev.chainstep.model.Id;

public record PoolId(long value) implements Id {
    public PoolId {
        Id.check(value);
    }
}
