package dev.chainstep.model.update;

import dev.chainstep.model.Id;

/** Names a system improvement proposal: an idea, which implementations then refer to. */
public record SipId(long value) implements Id {
    public SipId {
        Id.check(value);
    }
}
