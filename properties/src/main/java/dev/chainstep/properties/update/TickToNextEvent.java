package dev.chainstep.properties.update;

import dev.chainstep.model.Operation;
import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.UpdateOperation.Tick;
import dev.chainstep.model.update.rules.UpdateState;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.LockstepAction;

/** Once no campaign has work left in this slot, moves on to the next in which something happens or a plan starts. */
public final class TickToNextEvent extends LockstepAction<UpdateState> {
    @Override
    public boolean essential() {
        return true;
    }

    @Override
    public boolean enabled(UpdateState state) {
        return isIdle(state, Role.IMPL) && isIdle(state, Role.ENDORSER) && isIdle(state, Role.SIP);
    }

    @Override
    public Operation generate(UpdateState state, Draw draw) {
        long target = Math.min(
                Math.min(state.nextEvent(), Contests.of(state, Role.ENDORSER).nextStart),
                Math.min(Contests.of(state, Role.SIP).nextStart, Contests.of(state, Role.IMPL).nextStart));
        return new Tick(Math.min(target - state.now(), state.config().slotsPerEpoch()));
    }

    private static boolean isIdle(UpdateState state, Role role) {
        return Contests.of(state, role).neediest == null;
    }
}
