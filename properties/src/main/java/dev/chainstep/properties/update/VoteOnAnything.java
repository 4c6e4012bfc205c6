package dev.chainstep.properties.update;

import dev.chainstep.model.Operation;
import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.UpdateOperation.CastVote;
import dev.chainstep.model.update.Vote;
import dev.chainstep.model.update.rules.Proposals;
import dev.chainstep.model.update.rules.UpdateState;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.LockstepAction;

/** A vote that may be early, late, forged, a change of mind, or for a proposal that is decided or unknown. */
public final class VoteOnAnything extends LockstepAction<UpdateState> {
    @Override
    public Operation generate(UpdateState state, Draw draw) {
        Role role = draw.percent(state.sips().polls().isEmpty() ? 15 : 60) ? Role.SIP : Role.IMPL;
        Proposals proposals = state.proposals(role);
        long id = Picks.id(
                proposals.polls().isEmpty() || draw.oneIn(5) ? proposals.commits() : proposals.polls(), role, draw);
        return CastVote.of(role, id, Picks.participant(state, role, draw), draw.oneOf(Vote.class), !draw.oneIn(6));
    }
}
