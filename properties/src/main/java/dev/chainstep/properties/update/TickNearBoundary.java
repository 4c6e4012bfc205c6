package dev.chainstep.properties.update;

import dev.chainstep.model.Operation;
import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.UpdateOperation.Tick;
import dev.chainstep.model.update.rules.UpdateState;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.LockstepAction;

/** Stops one slot before, on or one slot after the next event, the end of a voting period or a cutoff. */
public final class TickNearBoundary extends LockstepAction<UpdateState> {
    @Override
    public Operation generate(UpdateState state, Draw draw) {
        Contest[] contests = Contests.of(state, draw.oneOf(Role.class)).all;
        long boundary = contests.length == 0 || draw.oneIn(3)
                ? state.nextEvent()
                : draw.among(contests).closingSlot();
        long distance = Math.min(boundary, state.clock().nextEpoch()) - state.now();
        return new Tick(Math.max(1, distance + draw.between(-1, 1)));
    }
}
