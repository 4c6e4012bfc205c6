package dev.chainstep.model.update;

import dev.chainstep.model.Id;

/** A protocol's version. Endorsements name it, so it shrinks as an id does: everywhere at once. */
public record Version(long value) implements Id {
    public Version {
        Id.check(value);
    }
}
