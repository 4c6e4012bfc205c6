package dev.chainstep.model.update;

import dev.chainstep.model.Id;

/** An author, voter or endorser, with or without stake. */
public record Participant(long value) implements Id {
    public Participant {
        Id.check(value);
    }
}
