package dev.chainstep.model.boundary;

import dev.chainstep.model.Id;

public record ProposalId(long value) implements Id {
    public ProposalId {
        Id.check(value);
    }
}
