package dev.chainstep.model.boundary.rules;

import com.google.common.collect.Comparators;
import com.google.common.math.BigIntegerMath;
import dev.chainstep.model.boundary.BoundaryConfig;
import dev.chainstep.model.boundary.Era;
import dev.chainstep.model.boundary.Lovelace;
import dev.chainstep.model.boundary.Params;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.apache.commons.numbers.fraction.BigFraction;

/** The reward formulas for one epoch. All is exact, and rounds only at a {@code floor}. */
final class RewardFormulas {
    private static final BigFraction ONE = BigFraction.ONE;
    private static final BigFraction MOSTLY_FEDERATED = BigFraction.of(4, 5);

    private final Params params;
    private final BigFraction d;
    private final boolean mostlyFederated;
    private final long allBlocks;
    private final Lovelace active;
    private final Lovelace circulation;
    private final Incentives incentives;

    /** A pool's reward and its split. Each member gets {@code perMemberLovelace} times its stake. */
    record PoolReward(Lovelace total, Lovelace leader, BigFraction perMemberLovelace) {
        Lovelace member(Lovelace stake) {
            return floor(perMemberLovelace, stake);
        }
    }

    /** Takes the parameters of the last epoch, all pools' blocks in it, and all the stake of the go snapshot. */
    RewardFormulas(BoundaryConfig config, Params params, Pots pots, long allBlocks, Lovelace active) {
        this.params = params;
        this.allBlocks = allBlocks;
        this.active = active;
        d = params.protocol() >= Era.BABBAGE ? BigFraction.ZERO : params.d();
        mostlyFederated = d.compareTo(MOSTLY_FEDERATED) >= 0;
        circulation = config.maxSupply().minus(pots.reserves());
        Lovelace deltaR1 = floor(eta(config).multiply(params.rho()), pots.reserves());
        Lovelace rewardPot = deltaR1.plus(pots.prevFees());
        Lovelace treasuryCut = floor(params.tau(), rewardPot);
        incentives = new Incentives(deltaR1, rewardPot, treasuryCut, rewardPot.minus(treasuryCut));
    }

    Incentives incentives() {
        return incentives;
    }

    private BigFraction eta(BoundaryConfig config) {
        if (mostlyFederated) {
            return ONE;
        }
        BigInteger expectedBlocks =
                floor(ONE.subtract(d).multiply(config.activeSlotCoeff()), BigInteger.valueOf(config.slotsPerEpoch()));
        return Comparators.min(ONE, BigFraction.of(BigInteger.valueOf(allBlocks), expectedBlocks));
    }

    PoolReward poolReward(PoolParams pool, long blocks, Lovelace stake, Lovelace ownerStake) {
        boolean earns = !stake.isZero() && !circulation.isZero() && ownerStake.covers(pool.pledge());
        Lovelace f = earns ? floor(performance(blocks, stake), maxPool(stake, pool.pledge())) : Lovelace.ZERO;
        if (pool.cost().covers(f)) {
            return new PoolReward(f, f, BigFraction.ZERO);
        }
        Lovelace profit = f.minus(pool.cost());
        BigFraction sharePerLovelace = ONE.subtract(pool.margin()).divide(stake.value());
        Lovelace leader =
                pool.cost().plus(floor(pool.margin().add(sharePerLovelace.multiply(ownerStake.value())), profit));
        return new PoolReward(f, leader, sharePerLovelace.multiply(profit.value()));
    }

    private Lovelace maxPool(Lovelace stake, Lovelace pledge) {
        BigFraction a0 = params.a0();
        BigFraction z = BigFraction.of(1, params.k());
        BigFraction s = Comparators.min(ratio(stake, circulation), z);
        BigFraction p = Comparators.min(ratio(pledge, circulation), z);
        BigFraction pledgeBonus = p.multiply(a0)
                .multiply(s.subtract(p.multiply(z.subtract(s)).divide(z)))
                .divide(z);
        return floor(s.add(pledgeBonus).divide(ONE.add(a0)), incentives.available());
    }

    private BigFraction performance(long blocks, Lovelace stake) {
        return mostlyFederated ? ONE : BigFraction.of(blocks, allBlocks).multiply(ratio(active, stake));
    }

    private static BigFraction ratio(Lovelace part, Lovelace whole) {
        return BigFraction.of(part.value(), whole.value());
    }

    private static Lovelace floor(BigFraction factor, Lovelace amount) {
        return new Lovelace(floor(factor, amount.value()));
    }

    private static BigInteger floor(BigFraction factor, BigInteger number) {
        return BigIntegerMath.divide(
                factor.getNumerator().multiply(number), factor.getDenominator(), RoundingMode.FLOOR);
    }
}
