package dev.chainstep.properties.update;

import com.google.common.collect.ImmutableList;
import dev.chainstep.model.Operation;
import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.UpdateOperation.Tick;
import dev.chainstep.model.update.rules.UpdateState;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.LockstepAction;

/** Once no campaign has work left in this slot, moves on to the next in which something happens or a plan starts. */
public final class TickToNextEvent extends LockstepAction<UpdateState> {
    private static final ImmutableList<Role> ROLES = ImmutableList.copyOf(Role.values());

    @Override
    public boolean essential() {
        return true;
    }

    @Override
    public boolean enabled(UpdateState state) {
        for (int i = 0; i < ROLES.size(); i++) {
            if (Campaign.hasWork(Contest.of(state, ROLES.get(i)))) {
                return false;
            }
        }
        return true;
    }

    @Override
    public Operation generate(UpdateState state, Draw draw) {
        long target = state.nextEvent();
        for (Role role : ROLES) {
            for (Contest contest : Contest.of(state, role)) {
                target = contest.startSlot() > state.now() ? Math.min(target, contest.startSlot()) : target;
            }
        }
        return new Tick(Math.min(target - state.now(), state.config().slotsPerEpoch()));
    }
}
