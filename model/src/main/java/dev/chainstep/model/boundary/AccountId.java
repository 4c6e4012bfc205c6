package dev.chainstep.model.boundary;

import dev.chainstep.model.Id;

/** A stake account. Its key byte, which picks its shard, is the id modulo 256. */
public record AccountId(long value) implements Id {
    public AccountId {
        Id.check(value);
    }
}
