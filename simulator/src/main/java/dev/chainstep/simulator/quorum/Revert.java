package dev.chainstep.simulator.quorum;

import static java.util.Objects.requireNonNull;

import dev.chainstep.model.Outcome;
import dev.chainstep.model.quorum.Protocol;
import dev.chainstep.model.quorum.Rejections;
import java.math.BigInteger;

/** Ends a transaction, whose writes are then undone. */
final class Revert extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private Revert(Outcome reason) {
        super(reason.name(), null, false, false);
    }

    static void require(boolean condition, Outcome otherwise) {
        if (!condition) {
            throw new Revert(otherwise);
        }
    }

    /** Solidity's checked arithmetic on a {@code uint96}. */
    static BigInteger uint96(BigInteger result) {
        require(result.bitLength() <= Protocol.STAKE_BITS, Rejections.OVERFLOW);
        return result;
    }

    Outcome reason() {
        return new Outcome(requireNonNull(getMessage()));
    }
}
