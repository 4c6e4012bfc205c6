package dev.chainstep.properties.quorum.actions;

import dev.chainstep.model.Operation;
import dev.chainstep.model.quorum.QuorumId;
import dev.chainstep.model.quorum.QuorumOperation.SetOperatorSetParams;
import dev.chainstep.model.quorum.rules.Quorum;
import dev.chainstep.model.quorum.rules.QuorumState;
import dev.chainstep.properties.Draw;

/** Moves a quorum's limit to, below or above its size, and may change its kick bips. */
final class TuneOperatorSet extends QuorumAction {
    static final long NO_LIMIT = (1L << 32) - 1;

    @Override
    Operation generate(QuorumState state, Draw draw, Choices choose) {
        QuorumId id = choose.quorum();
        Quorum quorum = state.quorum(id);
        long limit =
                draw.oneIn(16) ? draw.among(0L, NO_LIMIT) : Math.max(1, quorum.size() + draw.among(-1, 0, 0, 0, 1, 2));
        return new SetOperatorSetParams(
                choose.naming(id),
                limit,
                draw.oneIn(2)
                        ? quorum.limits().kickBipsOfOperatorStake()
                        : choose.numbers().kickBipsOfOperatorStake(draw),
                draw.oneIn(2)
                        ? quorum.limits().kickBipsOfTotalStake()
                        : choose.numbers().kickBipsOfTotalStake(draw),
                choose.authorized());
    }
}
