package dev.chainstep.model.quorum;

import static com.google.common.base.Preconditions.checkArgument;

import dev.chainstep.model.Id;

/** An operator's number, from 0 to one less than the config's {@code operators}. */
public record OperatorId(long value) implements Id {
    public OperatorId {
        checkArgument(value >= 0, "an operator's number must be 0 or more, not %s", value);
    }

    @Override
    public String toString() {
        return Long.toString(value);
    }
}
