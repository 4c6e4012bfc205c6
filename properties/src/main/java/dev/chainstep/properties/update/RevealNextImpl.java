package dev.chainstep.properties.update;

import dev.chainstep.model.Operation;
import dev.chainstep.model.update.ImplId;
import dev.chainstep.model.update.Participant;
import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.SipId;
import dev.chainstep.model.update.UpdateOperation.RevealImpl;
import dev.chainstep.model.update.rules.UpdateState;
import dev.chainstep.properties.Draw;

/** Reveals an implementation of an approved SIP, whose commit is stable. */
public final class RevealNextImpl extends RevealNext {
    public RevealNextImpl() {
        super(Role.IMPL);
    }

    @Override
    public boolean enabled(UpdateState state) {
        return !state.sips().approved().isEmpty() && super.enabled(state);
    }

    @Override
    Operation reveal(long id, Participant author, UpdateState state, Draw draw) {
        SipId sip = new SipId(Picks.recent(state.sips().approved(), draw).id());
        return new RevealImpl(new ImplId(id), author, sip, Picks.votingPeriod(draw), Kinds.draw(state, draw));
    }
}
