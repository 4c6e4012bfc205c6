package dev.chainstep.model.quorum;

import static com.google.common.base.Preconditions.checkArgument;

import dev.chainstep.model.Id;

/** A strategy's number, from 0 to one less than the config's {@code strategies}. */
public record StrategyId(long value) implements Id {
    public StrategyId {
        checkArgument(value >= 0, "a strategy's number must be 0 or more, not %s", value);
    }

    @Override
    public String toString() {
        return Long.toString(value);
    }
}
