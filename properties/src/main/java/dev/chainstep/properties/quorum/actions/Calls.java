package dev.chainstep.properties.quorum.actions;

import dev.chainstep.model.Operation;
import dev.chainstep.model.quorum.OperatorId;
import dev.chainstep.model.quorum.Protocol;
import dev.chainstep.model.quorum.QuorumId;
import dev.chainstep.model.quorum.QuorumOperation.AddStrategies;
import dev.chainstep.model.quorum.QuorumOperation.Deposit;
import dev.chainstep.model.quorum.QuorumOperation.ShareChange;
import dev.chainstep.model.quorum.QuorumOperation.Withdraw;
import dev.chainstep.model.quorum.StrategyParams;
import dev.chainstep.model.quorum.rules.Arithmetic;
import dev.chainstep.model.quorum.rules.Quorum;
import dev.chainstep.model.quorum.rules.QuorumState;
import dev.chainstep.model.quorum.rules.Weighing;
import io.vavr.control.Option;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Valid calls, worked out from the model's state, for Actions and scenarios. */
public final class Calls {
    private static final BigInteger ALL_BIPS = BigInteger.valueOf(Protocol.ALL_BIPS);

    private Calls() {}

    /** None while the operator's default key will do, and otherwise one that nobody has. */
    public static Option<Long> freeKey(QuorumState state, OperatorId operator) {
        if (operator.value() < Protocol.SMALL_INTEGER_BITS
                && (state.operator(operator).key() != null || !state.keyOwners().contains(1L << operator.value()))) {
            return Option.none();
        }
        long key = 3 * (operator.value() + 3);
        while (state.keyOwners().contains(key)) {
            key += 3;
        }
        return Option.some(key);
    }

    /** A quorum's members as a sweep must list them. */
    public static List<OperatorId> ascendingMembers(QuorumState state, QuorumId quorum) {
        List<OperatorId> members = new ArrayList<>(state.quorum(quorum).roster().members());
        members.sort(Comparator.comparingLong(OperatorId::value));
        return members;
    }

    /** The least weight that beats a target's stake by the quorum's margin. */
    static BigInteger weightToOutbid(Quorum quorum, OperatorId target) {
        return Arithmetic.bips(quorum.roster().stakeOf(target), quorum.limits().kickBipsOfOperatorStake())
                .add(BigInteger.ONE);
    }

    /** The least weight that makes a target's part of the total small enough; 0 if none does. */
    static BigInteger weightToDilute(Quorum quorum, OperatorId target) {
        int bips = quorum.limits().kickBipsOfTotalStake();
        if (bips == 0) {
            return BigInteger.ZERO;
        }
        BigInteger above = quorum.roster().stakeOf(target).add(BigInteger.ONE);
        return ceiling(above.multiply(ALL_BIPS), BigInteger.valueOf(bips))
                .subtract(quorum.roster().total())
                .max(BigInteger.ZERO);
    }

    /** The least weight with which a newcomer can displace a target, overflow aside. */
    public static BigInteger weightToDisplace(Quorum quorum, OperatorId target) {
        return weightToOutbid(quorum, target)
                .max(weightToDilute(quorum, target))
                .max(quorum.limits().minimumStake());
    }

    /** The deposit or withdrawal in one strategy that takes an operator's weight to a goal, or as near as it can. */
    public static ShareChange reweigh(
            QuorumState state, OperatorId operator, QuorumId quorum, StrategyParams through, BigInteger goal) {
        BigInteger multiplier = through.multiplier().max(BigInteger.ONE);
        BigInteger held = state.operator(operator).sharesOf(through.strategy());
        BigInteger term =
                held.multiply(multiplier).divide(Protocol.UNIT_MULTIPLIER).mod(Arithmetic.STAKE_LIMIT);
        BigInteger wantedTerm = term.add(goal)
                .subtract(state.quorum(quorum).weighing().weightOf(operator))
                .max(BigInteger.ZERO);
        BigInteger missing = ceiling(wantedTerm.multiply(Protocol.UNIT_MULTIPLIER), multiplier)
                .subtract(held);
        return missing.signum() < 0
                ? new Withdraw(operator, through.strategy(), missing.negate())
                : new Deposit(operator, through.strategy(), missing);
    }

    /** The same, through one of the quorum's strategies; a withdrawal takes one that the operator holds, if it can. */
    static Operation reweigh(Choices choose, OperatorId operator, QuorumId quorum, BigInteger goal) {
        Weighing weighing = choose.state.quorum(quorum).weighing();
        if (weighing.strategies().isEmpty()) {
            return new AddStrategies(
                    quorum,
                    List.of(new StrategyParams(
                            choose.anyStrategy(), choose.numbers().multiplier(choose.draw))),
                    true);
        }
        StrategyParams through = choose.draw.oneOf(weighing.strategies());
        if (goal.compareTo(weighing.weightOf(operator)) < 0) {
            through = Collections.max(
                    weighing.strategies(),
                    Comparator.comparing(
                            entry -> choose.state.operator(operator).sharesOf(entry.strategy())));
        }
        return reweigh(choose.state, operator, quorum, through, goal);
    }

    private static BigInteger ceiling(BigInteger dividend, BigInteger divisor) {
        return dividend.add(divisor).subtract(BigInteger.ONE).divide(divisor);
    }
}
