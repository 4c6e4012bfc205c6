package dev.chainstep.model.update;

import static com.google.common.base.Preconditions.checkArgument;

import dev.chainstep.model.Scalar;
import java.math.BigInteger;

/** For how many slots each period of a vote is open, from 0 to 2^64-1. */
public record VotingPeriod(BigInteger slots) implements Scalar {
    public VotingPeriod {
        checkArgument(slots.signum() >= 0 && slots.bitLength() <= Long.SIZE, "must be from 0 to 2^64-1, not %s", slots);
    }

    public static VotingPeriod of(long slots) {
        return new VotingPeriod(BigInteger.valueOf(slots));
    }

    /** The length, or {@link Long#MAX_VALUE} for any longer one. No trace lasts as long as either. */
    public long saturated() {
        int bits = slots.bitLength();
        return bits < Integer.SIZE ? slots.intValue() : bits < Long.SIZE ? slots.longValue() : Long.MAX_VALUE;
    }
}
