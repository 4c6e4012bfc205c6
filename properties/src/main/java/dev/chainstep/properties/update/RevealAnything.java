package dev.chainstep.properties.update;

import dev.chainstep.model.IdMap;
import dev.chainstep.model.Operation;
import dev.chainstep.model.update.ImplId;
import dev.chainstep.model.update.Participant;
import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.SipId;
import dev.chainstep.model.update.Status;
import dev.chainstep.model.update.UpdateOperation.RevealImpl;
import dev.chainstep.model.update.UpdateOperation.RevealSip;
import dev.chainstep.model.update.rules.Proposals;
import dev.chainstep.model.update.rules.UpdateState;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.LockstepAction;

/** A revelation that may be early, a repeat, by the wrong author, or for a SIP that is not approved. */
public final class RevealAnything extends LockstepAction<UpdateState> {
    @Override
    public Operation generate(UpdateState state, Draw draw) {
        Role role = draw.among(Role.SIP, Role.IMPL, Role.IMPL);
        Proposals proposals = state.proposals(role);
        long id = Picks.id(
                proposals.unrevealed().isEmpty() || draw.oneIn(3) ? proposals.commits() : proposals.unrevealed(),
                role,
                draw);
        IdMap<Status> authors = proposals.commits().get(id);
        Participant author = authors == null || draw.oneIn(5)
                ? Picks.anybody(draw)
                : new Participant(draw.oneOf(authors).id());
        if (role == Role.SIP) {
            return new RevealSip(new SipId(id), author, Picks.votingPeriod(draw));
        }
        SipId sip = new SipId(Picks.id(state.sips().commits(), Role.SIP, draw));
        return new RevealImpl(new ImplId(id), author, sip, Picks.votingPeriod(draw), Kinds.draw(state, draw));
    }
}
