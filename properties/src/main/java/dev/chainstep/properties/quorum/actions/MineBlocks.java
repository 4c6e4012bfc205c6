package dev.chainstep.properties.quorum.actions;

import dev.chainstep.model.Operation;
import dev.chainstep.model.quorum.QuorumOperation.Tick;
import dev.chainstep.model.quorum.rules.QuorumState;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.LockstepAction;

/** Mostly one block, so that records of neighbouring blocks meet. */
final class MineBlocks extends LockstepAction<QuorumState> {
    @Override
    public Operation generate(QuorumState state, Draw draw) {
        return new Tick(draw.oneIn(5) ? draw.between(2, 4) : 1);
    }

    @Override
    public boolean essential() {
        return true;
    }
}
