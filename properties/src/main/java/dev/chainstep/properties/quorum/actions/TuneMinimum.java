package dev.chainstep.properties.quorum.actions;

import dev.chainstep.model.Operation;
import dev.chainstep.model.quorum.QuorumId;
import dev.chainstep.model.quorum.QuorumOperation.SetMinimumStake;
import dev.chainstep.model.quorum.rules.QuorumState;
import dev.chainstep.properties.Draw;
import java.math.BigInteger;

/** Moves a quorum's minimum, mostly onto or beside some operator's weight. */
final class TuneMinimum extends QuorumAction {
    @Override
    Operation generate(QuorumState state, Draw draw, Choices choose) {
        QuorumId id = choose.quorum();
        BigInteger minimum = switch (draw.below(4)) {
            case 0 -> BigInteger.ZERO;
            case 1 -> choose.numbers().minimum(draw);
            default -> Numbers.asStake(choose.near(state.quorum(id).weighing().weightOf(choose.operator())));
        };
        return new SetMinimumStake(choose.naming(id), minimum, choose.authorized());
    }
}
