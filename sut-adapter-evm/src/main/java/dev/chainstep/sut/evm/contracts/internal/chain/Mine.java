package dev.chainstep.sut.evm.contracts.internal.chain;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.math.LongMath;
import dev.chainstep.model.Operation;

/** So many blocks pass, at Ethereum's pace. */
public record Mine(long blocks) implements Operation {
    public static final int SECONDS_PER_BLOCK = 12;

    public Mine {
        checkArgument(blocks > 0, "blocks must be 1 or more");
    }

    public long seconds() {
        return LongMath.saturatedMultiply(blocks, SECONDS_PER_BLOCK);
    }
}
