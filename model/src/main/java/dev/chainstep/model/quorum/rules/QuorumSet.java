package dev.chainstep.model.quorum.rules;

import com.google.common.collect.ImmutableList;
import dev.chainstep.model.quorum.QuorumId;
import java.math.BigInteger;
import java.util.List;

/** The quorums that an operator is in. */
public record QuorumSet(BigInteger bits) {
    static final QuorumSet NONE = new QuorumSet(BigInteger.ZERO);

    public boolean isEmpty() {
        return bits.signum() == 0;
    }

    public boolean contains(QuorumId quorum) {
        return bits.testBit((int) quorum.value());
    }

    public List<QuorumId> ascending() {
        ImmutableList.Builder<QuorumId> quorums = ImmutableList.builderWithExpectedSize(bits.bitCount());
        for (int number = 0; number < bits.bitLength(); number++) {
            if (bits.testBit(number)) {
                quorums.add(new QuorumId(number));
            }
        }
        return quorums.build();
    }

    QuorumSet with(QuorumId quorum) {
        return new QuorumSet(bits.setBit((int) quorum.value()));
    }

    QuorumSet without(QuorumId quorum) {
        return new QuorumSet(bits.clearBit((int) quorum.value()));
    }
}
