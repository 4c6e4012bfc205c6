package dev.chainstep.properties.quorum.actions;

import dev.chainstep.model.IdMap;
import dev.chainstep.model.Operation;
import dev.chainstep.model.quorum.OperatorId;
import dev.chainstep.model.quorum.Protocol;
import dev.chainstep.model.quorum.QuorumOperation.Withdraw;
import dev.chainstep.model.quorum.StrategyId;
import dev.chainstep.model.quorum.rules.QuorumState;
import dev.chainstep.properties.Draw;
import java.math.BigInteger;

/** Withdraws a part of a balance, all of it, or one share too many. */
final class WithdrawShares extends QuorumAction {
    @Override
    Operation generate(QuorumState state, Draw draw, Choices choose) {
        OperatorId operator = choose.operator(id -> !state.operator(id).shares().isEmpty());
        IdMap<BigInteger> balances = state.operator(operator).shares();
        StrategyId strategy = balances.isEmpty() || choose.slipsRarely()
                ? choose.anyStrategy()
                : new StrategyId(draw.oneOf(balances).id());
        BigInteger held = state.operator(operator).sharesOf(strategy);
        if (choose.slips() && held.bitLength() < Protocol.SHARE_BITS) {
            return new Withdraw(operator, strategy, held.add(BigInteger.ONE));
        }
        return new Withdraw(operator, strategy, draw.oneIn(3) ? held : draw.between(BigInteger.ZERO, held));
    }
}
