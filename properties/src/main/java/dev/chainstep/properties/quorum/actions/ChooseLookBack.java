package dev.chainstep.properties.quorum.actions;

import dev.chainstep.model.Operation;
import dev.chainstep.model.quorum.QuorumOperation.LookBack;
import dev.chainstep.model.quorum.rules.QuorumState;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.LockstepAction;

/** Mostly a block near the current one, on either side; now and then any. */
final class ChooseLookBack extends LockstepAction<QuorumState> {
    private static final int RECENT = 16;

    @Override
    public Operation generate(QuorumState state, Draw draw) {
        long now = state.block();
        if (draw.oneIn(12)) {
            return new LookBack(draw.among(0L, now + 1, now + 3, now + 1000));
        } else if (draw.percent(60)) {
            return new LookBack(Math.max(0, now - draw.among(0, 1, 1, 1, 2)));
        }
        // Checking an old block takes time for each change since, so a longer trace looks that far less often.
        return new LookBack(draw.between(0, now) < RECENT ? draw.between(0, now) : now - draw.below(RECENT));
    }
}
