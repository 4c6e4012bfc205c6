package example;

import dev.chainstep.model.update.Participant;
import dev.chainstep.model.update.UpdateOperation.VoteSip;
import dev.chainstep.model.update.Vote;
import dev.chainstep.model.update.rules.UpdateState;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.LockstepAction;
import net.jqwik.api.Arbitraries;

/** A vote by someone whose id has the same low 32 bits as a real voter's. */
final class VoteAsStranger extends LockstepAction<UpdateState> {
    @Override
    public boolean enabled(UpdateState state) {
        return state.openSips().nonEmpty();
    }

    @Override
    public VoteSip generate(UpdateState state, Draw draw) {
        long stranger = draw.oneOf(state.voters()).value()
                + (draw.from(Arbitraries.longs().between(1, 9)) << 32);
        return new VoteSip(draw.oneOf(state.openSips()), new Participant(stranger), draw.oneOf(Vote.class));
    }
}
