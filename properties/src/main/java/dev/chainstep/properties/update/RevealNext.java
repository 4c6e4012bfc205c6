package dev.chainstep.properties.update;

import dev.chainstep.model.IdMap;
import dev.chainstep.model.Operation;
import dev.chainstep.model.update.Participant;
import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.Status;
import dev.chainstep.model.update.rules.Proposals;
import dev.chainstep.model.update.rules.UpdateState;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.LockstepAction;

/** Reveals the oldest id that is committed and not yet revealed, once the commit is stable. */
abstract class RevealNext extends LockstepAction<UpdateState> {
    private final Role role;

    RevealNext(Role role) {
        this.role = role;
    }

    abstract Operation reveal(long id, Participant author, UpdateState state, Draw draw);

    @Override
    public boolean essential() {
        return true;
    }

    @Override
    public boolean enabled(UpdateState state) {
        Proposals proposals = state.proposals(role);
        if (proposals.unrevealed().isEmpty()) {
            return false;
        }
        IdMap.Entry<Participant> oldest = proposals.unrevealed().entryAt(0);
        return proposals.commit(oldest.id(), oldest.value().value()) == Status.STABLY_SUBMITTED;
    }

    @Override
    public Operation generate(UpdateState state, Draw draw) {
        IdMap.Entry<Participant> oldest = state.proposals(role).unrevealed().entryAt(0);
        return reveal(oldest.id(), oldest.value(), state, draw);
    }
}
