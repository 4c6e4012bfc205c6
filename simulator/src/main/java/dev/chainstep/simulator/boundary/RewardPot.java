package dev.chainstep.simulator.boundary;

import com.google.common.collect.ImmutableMap;
import com.google.common.math.BigIntegerMath;
import dev.chainstep.model.Value;
import dev.chainstep.model.boundary.BoundaryConfig;
import dev.chainstep.model.boundary.BoundaryKeys;
import dev.chainstep.model.boundary.Era;
import dev.chainstep.sut.unit.Store;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.apache.commons.numbers.fraction.BigFraction;

/** An epoch's reward pot and each pool's part of it. It is all in integers, with one division for each floor. */
final class RewardPot {
    private static final BigFraction FEDERATED_FROM = BigFraction.of(4, 5);

    private final Value params;
    private final boolean federated;
    private final BigInteger allBlocks;
    private final BigInteger active;
    private final BigInteger circulation;
    private final BigInteger released;
    private final BigInteger total;
    private final BigInteger treasuryCut;

    RewardPot(LedgerUnit.Job job, Store state, BigInteger allBlocks, BigInteger active) {
        this.allBlocks = allBlocks;
        this.active = active;
        params = Rows.required(state, BoundaryKeys.PREV_PARAMS);
        federated = isFederated(decentralization(params));
        BigInteger reserves = Rows.amount(state.get(BoundaryKeys.RESERVES));
        circulation = job.config().maxSupply().value().subtract(reserves);
        boolean wrongEpoch = job.faults().contains(Fault.ETA_FROM_CURRENT_PARAMS);
        released = release(
                reserves,
                decentralization(wrongEpoch ? Rows.required(state, BoundaryKeys.PARAMS) : params),
                job.config());
        total = released.add(Rows.amount(state.get(BoundaryKeys.PREV_FEES)));
        BigFraction tau = params.field("tau").asRatio();
        treasuryCut = floor(total.multiply(tau.getNumerator()), tau.getDenominator());
    }

    private static BigFraction decentralization(Value params) {
        return params.field("protocol").asLong() < Era.BABBAGE
                ? params.field("d").asRatio()
                : BigFraction.ZERO;
    }

    private static boolean isFederated(BigFraction d) {
        return d.compareTo(FEDERATED_FROM) >= 0;
    }

    /** The reserves give their share in full only if the pools made all the blocks that were expected of them. */
    private BigInteger release(BigInteger reserves, BigFraction d, BoundaryConfig config) {
        BigFraction rho = params.field("rho").asRatio();
        BigInteger full = reserves.multiply(rho.getNumerator());
        if (isFederated(d)) {
            return floor(full, rho.getDenominator());
        }
        BigFraction coeff = config.activeSlotCoeff();
        BigInteger expected = floor(
                d.getDenominator()
                        .subtract(d.getNumerator())
                        .multiply(coeff.getNumerator())
                        .multiply(BigInteger.valueOf(config.slotsPerEpoch())),
                d.getDenominator().multiply(coeff.getDenominator()));
        return floor(
                full.multiply(allBlocks.min(expected)), rho.getDenominator().multiply(expected));
    }

    Value incentives() {
        return Value.object(ImmutableMap.of(
                "deltaR1", Value.amount(released),
                "rewardPot", Value.amount(total),
                "treasuryCut", Value.amount(treasuryCut),
                "available", Value.amount(total.subtract(treasuryCut))));
    }

    /** What a pool earns if it meets its pledge. */
    BigInteger earnedBy(BigInteger stake, BigInteger pledge, BigInteger blocks) {
        if (stake.signum() == 0 || circulation.signum() == 0) {
            return BigInteger.ZERO;
        }
        BigInteger most = mostFor(stake, pledge);
        return federated ? most : floor(most.multiply(blocks).multiply(active), allBlocks.multiply(stake));
    }

    /** Stake and pledge are scaled by k, so that a pool is saturated when its stake reaches the circulation. */
    private BigInteger mostFor(BigInteger stake, BigInteger pledge) {
        BigInteger k = params.field("k").asBigInteger();
        BigFraction a0 = params.field("a0").asRatio();
        BigInteger s = stake.multiply(k).min(circulation);
        BigInteger p = pledge.multiply(k).min(circulation);
        BigInteger forStake = s.multiply(circulation.pow(2));
        BigInteger forPledge = p.multiply(s.multiply(circulation).subtract(p.multiply(circulation.subtract(s))));
        BigInteger weighted = forStake.multiply(a0.getDenominator()).add(forPledge.multiply(a0.getNumerator()));
        return floor(
                total.subtract(treasuryCut).multiply(weighted),
                a0.getDenominator().add(a0.getNumerator()).multiply(k).multiply(circulation.pow(3)));
    }

    static BigInteger floor(BigInteger dividend, BigInteger divisor) {
        return BigIntegerMath.divide(dividend, divisor, RoundingMode.FLOOR);
    }
}
