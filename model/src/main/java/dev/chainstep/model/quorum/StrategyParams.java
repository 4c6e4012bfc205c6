package dev.chainstep.model.quorum;

import com.google.common.collect.ImmutableMap;
import dev.chainstep.model.Amount;
import dev.chainstep.model.Simplest;
import dev.chainstep.model.Value;
import java.math.BigInteger;

/** An entry of a quorum's strategy list: each share of the strategy weighs {@code multiplier / 10^18}. */
public record StrategyParams(
        StrategyId strategy,
        @Amount @Simplest(1_000_000_000_000_000_000L) BigInteger multiplier) {

    public StrategyParams {
        Ranges.unsigned("multiplier", multiplier, Protocol.STAKE_BITS);
    }

    /** As in {@code quorum/<q>/strategies}. */
    public Value value() {
        return Value.object(
                ImmutableMap.of("strategy", Value.of(strategy.value()), "multiplier", Value.amount(multiplier)));
    }
}
