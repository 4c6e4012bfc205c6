package dev.chainstep.properties.quorum.actions;

import dev.chainstep.model.Operation;
import dev.chainstep.model.quorum.QuorumOperation.Deposit;
import dev.chainstep.model.quorum.StrategyId;
import dev.chainstep.model.quorum.StrategyParams;
import dev.chainstep.model.quorum.rules.QuorumState;
import dev.chainstep.properties.Draw;
import java.math.BigInteger;
import java.util.List;

/** Deposits an amount on the trace's scale, mostly in a strategy that some quorum weighs. */
final class DepositShares extends QuorumAction {
    @Override
    Operation generate(QuorumState state, Draw draw, Choices choose) {
        List<StrategyParams> weighed = state.quorum(choose.quorum()).weighing().strategies();
        StrategyId strategy = weighed.isEmpty() || draw.oneIn(8)
                ? choose.anyStrategy()
                : draw.oneOf(weighed).strategy();
        return new Deposit(
                choose.operator(),
                strategy,
                choose.slips() ? BigInteger.ZERO : choose.numbers().shares(draw));
    }
}
