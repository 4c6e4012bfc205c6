package dev.chainstep.simulator.quorum;

import dev.chainstep.model.quorum.Protocol;
import dev.chainstep.model.quorum.QuorumConfig;
import dev.chainstep.model.quorum.QuorumKeys;
import dev.chainstep.model.quorum.StrategyParams;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every operator's weight in every quorum. It is only in memory, and follows the shares and the strategy lists. */
final class WeightCache {
    private static final BigInteger UINT96_MAX =
            BigInteger.TWO.pow(Protocol.STAKE_BITS).subtract(BigInteger.ONE);

    /** Stands for a product that overflows: any sum with it does too. */
    private static final BigInteger POISON = UINT96_MAX.add(BigInteger.ONE);

    private final Chain chain;
    private final QuorumConfig config;
    private final List<@Nullable BigInteger[]> multipliers = new ArrayList<>();
    private final List<BigInteger[]> sums = new ArrayList<>();

    WeightCache(Chain chain, QuorumConfig config) {
        this.chain = chain;
        this.config = config;
    }

    /** The sum of the terms, which may be too large for a weight. */
    BigInteger sum(int quorum, int operator) {
        return quorum < sums.size() ? sums.get(quorum)[operator] : BigInteger.ZERO;
    }

    void balanceChanged(int operator, int strategy, BigInteger before, BigInteger after) {
        BigInteger lastMultiplier = null;
        BigInteger difference = BigInteger.ZERO;
        for (int quorum = 0; quorum < sums.size(); quorum++) {
            BigInteger multiplier = multipliers.get(quorum)[strategy];
            if (multiplier == null) {
                continue;
            }
            if (!multiplier.equals(lastMultiplier)) {
                lastMultiplier = multiplier;
                difference = weigh(after, multiplier).subtract(weigh(before, multiplier));
            }
            store(quorum, operator, sum(quorum, operator).add(difference));
        }
    }

    void strategiesChanged(int quorum, List<StrategyParams> strategies, Core core) {
        while (sums.size() <= quorum) {
            multipliers.add(new BigInteger[config.strategies()]);
            BigInteger[] zeros = new BigInteger[config.operators()];
            Arrays.fill(zeros, BigInteger.ZERO);
            sums.add(zeros);
        }
        Arrays.fill(multipliers.get(quorum), null);
        strategies.forEach(
                entry -> multipliers.get(quorum)[(int) entry.strategy().value()] = entry.multiplier());
        for (int operator = 0; operator < config.operators(); operator++) {
            BigInteger sum = BigInteger.ZERO;
            for (StrategyParams entry : strategies) {
                BigInteger shares = core.shares(operator, (int) entry.strategy().value());
                sum = shares.signum() == 0 ? sum : sum.add(weigh(shares, entry.multiplier()));
            }
            store(quorum, operator, sum);
        }
    }

    void clear() {
        multipliers.clear();
        sums.clear();
    }

    private void store(int quorum, int operator, BigInteger sum) {
        if (!sum.equals(sum(quorum, operator))) {
            sums.get(quorum)[operator] = sum;
            chain.touch(QuorumKeys.WEIGHT.key(quorum, operator));
        }
    }

    private static BigInteger weigh(BigInteger shares, BigInteger multiplier) {
        if (shares.bitLength() <= Protocol.STAKE_BITS && multiplier.equals(Protocol.UNIT_MULTIPLIER)) {
            return shares;
        }
        BigInteger product = shares.multiply(multiplier);
        return product.bitLength() > Protocol.SHARE_BITS
                ? POISON
                : product.divide(Protocol.UNIT_MULTIPLIER).and(UINT96_MAX);
    }
}
