package dev.chainstep.properties.quorum.actions;

import dev.chainstep.model.Operation;
import dev.chainstep.model.quorum.rules.QuorumState;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.LockstepAction;

/** An Action that needs an operator, a strategy and a quorum to choose from. */
abstract class QuorumAction extends LockstepAction<QuorumState> {
    @Override
    public boolean enabled(QuorumState state) {
        return state.quorumCount() > 0 && state.config().operators() > 0;
    }

    @Override
    public final Operation generate(QuorumState state, Draw draw) {
        return generate(state, draw, new Choices(state, draw));
    }

    abstract Operation generate(QuorumState state, Draw draw, Choices choose);
}
