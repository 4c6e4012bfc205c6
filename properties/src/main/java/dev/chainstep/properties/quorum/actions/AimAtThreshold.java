package dev.chainstep.properties.quorum.actions;

import dev.chainstep.model.Operation;
import dev.chainstep.model.quorum.OperatorId;
import dev.chainstep.model.quorum.QuorumId;
import dev.chainstep.model.quorum.rules.Arithmetic;
import dev.chainstep.model.quorum.rules.Quorum;
import dev.chainstep.model.quorum.rules.QuorumState;
import dev.chainstep.properties.Draw;
import java.math.BigInteger;

/** Moves a weight onto, or just beside, a quorum's minimum or the point at which something overflows. */
final class AimAtThreshold extends QuorumAction {
    @Override
    Operation generate(QuorumState state, Draw draw, Choices choose) {
        QuorumId id = choose.quorum();
        OperatorId operator = choose.operator();
        Quorum quorum = state.quorum(id);
        BigInteger goal = quorum.limits().minimumStake();
        if (choose.numbers() == Numbers.LIMITS && !draw.oneIn(3)) {
            BigInteger others = quorum.roster().total().subtract(quorum.roster().stakeOf(operator));
            goal = switch (draw.below(4)) {
                case 0 -> Arithmetic.STAKE_LIMIT;
                case 1 -> Arithmetic.STAKE_LIMIT.subtract(others);
                case 2 -> overflowingWith(quorum.limits().kickBipsOfOperatorStake());
                default ->
                    overflowingWith(quorum.limits().kickBipsOfTotalStake()).subtract(others);
            };
        }
        return Calls.reweigh(choose, operator, id, choose.near(goal));
    }

    /** The least amount whose product with these bips overflows. */
    private static BigInteger overflowingWith(int bips) {
        return Arithmetic.STAKE_LIMIT
                .subtract(BigInteger.ONE)
                .divide(BigInteger.valueOf(Math.max(1, bips)))
                .add(BigInteger.ONE);
    }
}
