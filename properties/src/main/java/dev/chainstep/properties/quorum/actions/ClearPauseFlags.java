package dev.chainstep.properties.quorum.actions;

import dev.chainstep.model.Operation;
import dev.chainstep.model.quorum.QuorumOperation.Pause;
import dev.chainstep.model.quorum.QuorumOperation.Unpause;
import dev.chainstep.model.quorum.rules.QuorumState;
import dev.chainstep.properties.Draw;

/** Lifts some or all of a pause, so that no trace stays paused for long. */
final class ClearPauseFlags extends QuorumAction {
    @Override
    public boolean enabled(QuorumState state) {
        return state.paused() != 0;
    }

    @Override
    Operation generate(QuorumState state, Draw draw, Choices choose) {
        if (choose.slips()) {
            return new Pause(draw.below(8), choose.authorized());
        }
        return new Unpause(
                choose.slips() ? draw.below(8) : draw.oneIn(3) ? state.paused() & draw.below(8) : 0,
                choose.authorized());
    }

    @Override
    public boolean essential() {
        return true;
    }
}
