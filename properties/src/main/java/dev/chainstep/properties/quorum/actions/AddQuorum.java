package dev.chainstep.properties.quorum.actions;

import dev.chainstep.model.IdMap;
import dev.chainstep.model.Operation;
import dev.chainstep.model.quorum.Protocol;
import dev.chainstep.model.quorum.QuorumOperation.CreateQuorum;
import dev.chainstep.model.quorum.rules.QuorumState;
import dev.chainstep.properties.Draw;
import java.math.BigInteger;

/** Creates a quorum. Past a dozen it does so only at the limit, since more of them slow a trace and show nothing new. */
final class AddQuorum extends QuorumAction {
    private static final int PLENTY = 12;

    @Override
    public boolean enabled(QuorumState state) {
        return state.config().strategies() > 0
                && (state.quorumCount() < PLENTY || state.quorumCount() >= Protocol.MAX_QUORUMS - 1);
    }

    @Override
    Operation generate(QuorumState state, Draw draw, Choices choose) {
        Numbers numbers = choose.numbers();
        BigInteger minimum = draw.oneIn(2) ? BigInteger.ZERO : numbers.minimum(draw);
        return new CreateQuorum(
                draw.oneIn(12) ? draw.among(0L, TuneOperatorSet.NO_LIMIT) : draw.between(1, 4),
                numbers.kickBipsOfOperatorStake(draw),
                numbers.kickBipsOfTotalStake(draw),
                minimum,
                ExtendStrategies.entries(choose, IdMap.empty()),
                choose.authorized());
    }
}
