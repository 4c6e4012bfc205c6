package dev.chainstep.simulator.boundary;

import dev.chainstep.model.Value;
import java.math.BigInteger;
import org.apache.commons.numbers.fraction.BigFraction;

/** How a pool's reward is split between its leader and its members. */
final class Payout {
    final BigInteger ownerStake;
    final BigInteger reward;
    private final BigInteger profit;
    private final BigInteger divisor;
    private final BigInteger memberWeight;
    private final BigInteger leaderWeight;

    Payout(Value pool, BigInteger stake, BigInteger ownerStake, BigInteger reward) {
        this.ownerStake = ownerStake;
        this.reward = reward;
        BigFraction margin = pool.field("margin").asRatio();
        profit = reward.subtract(pool.field("cost").asBigInteger()).max(BigInteger.ZERO);
        divisor = margin.getDenominator().multiply(stake);
        memberWeight = margin.getDenominator().subtract(margin.getNumerator());
        leaderWeight = margin.getNumerator().multiply(stake).add(memberWeight.multiply(ownerStake));
    }

    BigInteger leader() {
        return reward.subtract(profit).add(shareOfProfit(leaderWeight));
    }

    BigInteger member(BigInteger stake) {
        return shareOfProfit(memberWeight.multiply(stake));
    }

    private BigInteger shareOfProfit(BigInteger weight) {
        return profit.signum() == 0 ? profit : RewardPot.floor(profit.multiply(weight), divisor);
    }
}
