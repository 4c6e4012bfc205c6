package dev.chainstep.properties.update;

import dev.chainstep.model.Operation;
import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.UpdateOperation.Endorse;
import dev.chainstep.model.update.Version;
import dev.chainstep.model.update.rules.Activation;
import dev.chainstep.model.update.rules.Candidate;
import dev.chainstep.model.update.rules.Protocol;
import dev.chainstep.model.update.rules.UpdateState;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.LockstepAction;

/** An endorsement at any time, perhaps a repeat, of the candidate or of a version that is queued, scheduled or current. */
public final class EndorseAnything extends LockstepAction<UpdateState> {
    @Override
    public Operation generate(UpdateState state, Draw draw) {
        Activation activation = state.activation();
        Candidate candidate = activation.candidate();
        Protocol ahead = candidate == null ? activation.scheduled() : candidate.protocol();
        long version;
        if (ahead != null && draw.percent(70)) {
            version = ahead.version();
        } else if (!activation.queue().isEmpty() && draw.oneIn(2)) {
            version = draw.oneOf(activation.queue()).id();
        } else {
            version = activation.current().version() + draw.below(3);
        }
        return new Endorse(Picks.participant(state, Role.ENDORSER, draw), new Version(version));
    }
}
