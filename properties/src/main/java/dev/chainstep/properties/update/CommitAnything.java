package dev.chainstep.properties.update;

import dev.chainstep.model.IdMap;
import dev.chainstep.model.Operation;
import dev.chainstep.model.update.Participant;
import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.Status;
import dev.chainstep.model.update.UpdateOperation.Submit;
import dev.chainstep.model.update.rules.UpdateState;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.LockstepAction;

/** A commit that may be a repeat, another author's claim to a known id, or forged. */
public final class CommitAnything extends LockstepAction<UpdateState> {
    @Override
    public Operation generate(UpdateState state, Draw draw) {
        Role role = draw.among(Role.SIP, Role.IMPL);
        IdMap<IdMap<Status>> commits = state.proposals(role).commits();
        long id = draw.oneIn(3) ? Picks.newId(state, role) : Picks.id(commits, role, draw);
        IdMap<Status> authors = commits.get(id);
        Participant author = authors == null || draw.oneIn(2)
                ? Picks.anybody(draw)
                : new Participant(draw.oneOf(authors).id());
        return Submit.of(role, id, author, !draw.oneIn(4));
    }
}
