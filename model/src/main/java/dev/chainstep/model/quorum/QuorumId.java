package dev.chainstep.model.quorum;

import static com.google.common.base.Preconditions.checkArgument;

import dev.chainstep.model.Id;

/** A quorum's number, which is one byte. Quorums are numbered from 0 in order of creation. */
public record QuorumId(long value) implements Id {
    public static final int HIGHEST = 255;

    public QuorumId {
        checkArgument(value >= 0 && value <= HIGHEST, "a quorum's number must be from 0 to 255, not %s", value);
    }

    @Override
    public String toString() {
        return Long.toString(value);
    }
}
