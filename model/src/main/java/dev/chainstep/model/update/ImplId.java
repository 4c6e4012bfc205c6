package dev.chainstep.model.update;

import dev.chainstep.model.Id;

/** Names an implementation, and the protocol that it brings. 0 is the genesis protocol, which nobody proposes. */
public record ImplId(long value) implements Id {
    public ImplId {
        Id.check(value);
    }
}
