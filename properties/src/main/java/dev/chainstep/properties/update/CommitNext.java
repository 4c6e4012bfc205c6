package dev.chainstep.properties.update;

import dev.chainstep.model.IdMap;
import dev.chainstep.model.Operation;
import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.UpdateOperation.Submit;
import dev.chainstep.model.update.rules.Poll;
import dev.chainstep.model.update.rules.Proposals;
import dev.chainstep.model.update.rules.UpdateState;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.LockstepAction;

/** Commits to a new id: for a SIP until one is approved, and for implementations while few are under way. */
public final class CommitNext extends LockstepAction<UpdateState> {
    private final Role role;

    public CommitNext(Role role) {
        this.role = role;
    }

    @Override
    public String name() {
        return role == Role.SIP ? "CommitNextSip" : "CommitNextImpl";
    }

    @Override
    public boolean essential() {
        return true;
    }

    @Override
    public boolean enabled(UpdateState state) {
        Proposals proposals = state.proposals(role);
        if (role == Role.SIP && !proposals.approved().isEmpty()) {
            return false;
        }
        int underWay = proposals.unrevealed().size();
        IdMap<Poll> polls = proposals.polls();
        for (int i = Math.max(0, polls.size() - Picks.RECENT); i < polls.size(); i++) {
            underWay += Contest.isWithinReach(polls.valueAt(i), state) ? 1 : 0;
        }
        return underWay < (role == Role.SIP ? 2 : 3);
    }

    @Override
    public Operation generate(UpdateState state, Draw draw) {
        return Submit.of(role, Picks.newId(state, role), Picks.participant(state, role, draw), true);
    }
}
