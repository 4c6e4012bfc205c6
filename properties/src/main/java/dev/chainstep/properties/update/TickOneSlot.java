package dev.chainstep.properties.update;

import dev.chainstep.model.Operation;
import dev.chainstep.model.update.UpdateOperation.Tick;
import dev.chainstep.model.update.rules.UpdateState;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.LockstepAction;

/** Moves on by one slot, ready or not. */
public final class TickOneSlot extends LockstepAction<UpdateState> {
    @Override
    public boolean essential() {
        return true;
    }

    @Override
    public Operation generate(UpdateState state, Draw draw) {
        return new Tick(1);
    }
}
