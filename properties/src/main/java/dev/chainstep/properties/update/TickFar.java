package dev.chainstep.properties.update;

import dev.chainstep.model.Operation;
import dev.chainstep.model.update.UpdateOperation.Tick;
import dev.chainstep.model.update.rules.UpdateState;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.LockstepAction;

/** Passes up to two epochs, with all that falls due in them, or no slot at all. */
public final class TickFar extends LockstepAction<UpdateState> {
    @Override
    public Operation generate(UpdateState state, Draw draw) {
        return new Tick(draw.oneIn(6) ? 0 : draw.between(2, 2 * state.config().slotsPerEpoch() + 1));
    }
}
