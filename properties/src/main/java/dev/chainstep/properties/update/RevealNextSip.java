package dev.chainstep.properties.update;

import dev.chainstep.model.Operation;
import dev.chainstep.model.update.Participant;
import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.SipId;
import dev.chainstep.model.update.UpdateOperation.RevealSip;
import dev.chainstep.model.update.rules.UpdateState;
import dev.chainstep.properties.Draw;

/** Reveals a SIP whose commit is stable. */
public final class RevealNextSip extends RevealNext {
    public RevealNextSip() {
        super(Role.SIP);
    }

    @Override
    Operation reveal(long id, Participant author, UpdateState state, Draw draw) {
        return new RevealSip(new SipId(id), author, Picks.votingPeriod(draw));
    }
}
