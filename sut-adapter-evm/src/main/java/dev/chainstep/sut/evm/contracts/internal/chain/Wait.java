package dev.chainstep.sut.evm.contracts.internal.chain;

import static com.google.common.base.Preconditions.checkArgument;

import dev.chainstep.model.ClockOperation;

/** The next block comes so many seconds later. */
public record Wait(long seconds) implements ClockOperation {
    public Wait {
        checkArgument(seconds > 0, "seconds must be 1 or more");
    }

    @Override
    public long elapsed() {
        return seconds;
    }

    @Override
    public ClockOperation withElapsed(long other) {
        return new Wait(other);
    }
}
