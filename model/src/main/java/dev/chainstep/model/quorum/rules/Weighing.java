package dev.chainstep.model.quorum.rules;

import com.google.common.collect.ImmutableList;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.quorum.OperatorId;
import dev.chainstep.model.quorum.StrategyId;
import dev.chainstep.model.quorum.StrategyParams;
import java.math.BigInteger;
import java.util.List;

/**
 * A quorum's strategies, and the weight that they give each operator.
 *
 * @param multipliers the strategy list again, by strategy
 * @param weights the sums of terms that are not 0, kept so that a deposit changes one term and not all 32
 */
public record Weighing(List<StrategyParams> strategies, IdMap<BigInteger> multipliers, IdMap<BigInteger> weights) {
    static final Weighing NOTHING = new Weighing(List.of(), IdMap.empty(), IdMap.empty());

    static Weighing of(List<StrategyParams> strategies, IdMap<Operator> operators) {
        IdMap<BigInteger> multipliers = IdMap.empty();
        for (StrategyParams entry : strategies) {
            multipliers = multipliers.put(entry.strategy(), entry.multiplier());
        }
        IdMap<BigInteger> weights = IdMap.empty();
        for (IdMap.Entry<Operator> operator : operators) {
            BigInteger weight = weigh(operator.value(), strategies);
            weights = weight.signum() == 0 ? weights : weights.put(operator.id(), weight);
        }
        return new Weighing(ImmutableList.copyOf(strategies), multipliers, weights);
    }

    private static BigInteger weigh(Operator operator, List<StrategyParams> strategies) {
        BigInteger weight = BigInteger.ZERO;
        for (int i = 0; i < strategies.size() && !operator.shares().isEmpty(); i++) {
            StrategyParams entry = strategies.get(i);
            weight = weight.add(Arithmetic.term(operator.sharesOf(entry.strategy()), entry.multiplier()));
        }
        return weight;
    }

    /** The weight, which may {@linkplain Arithmetic#overflows overflow}. */
    public BigInteger weightOf(OperatorId operator) {
        return weights.getOrElse(operator.value(), BigInteger.ZERO);
    }

    Weighing withBalance(OperatorId operator, StrategyId strategy, BigInteger before, BigInteger after) {
        BigInteger multiplier = multipliers.get(strategy);
        if (multiplier == null) {
            return this;
        }
        BigInteger weight = weightOf(operator)
                .subtract(Arithmetic.term(before, multiplier))
                .add(Arithmetic.term(after, multiplier));
        return new Weighing(
                strategies,
                multipliers,
                weight.signum() == 0 ? weights.remove(operator) : weights.put(operator, weight));
    }
}
