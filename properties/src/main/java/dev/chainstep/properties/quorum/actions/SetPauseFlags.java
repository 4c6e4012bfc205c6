package dev.chainstep.properties.quorum.actions;

import dev.chainstep.model.Operation;
import dev.chainstep.model.quorum.QuorumOperation.Pause;
import dev.chainstep.model.quorum.QuorumOperation.Unpause;
import dev.chainstep.model.quorum.rules.QuorumState;
import dev.chainstep.properties.Draw;

/** Sets more pause flags; a slip asks either call for any flags. */
final class SetPauseFlags extends QuorumAction {
    @Override
    Operation generate(QuorumState state, Draw draw, Choices choose) {
        if (choose.slips()) {
            return draw.oneIn(2)
                    ? new Pause(draw.below(8), choose.authorized())
                    : new Unpause(draw.below(8), choose.authorized());
        }
        return new Pause(state.paused() | (draw.oneIn(3) ? draw.below(8) : 1 << draw.below(3)), choose.authorized());
    }
}
