package dev.chainstep.model.quorum;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import io.vavr.control.Option;
import java.math.BigInteger;
import java.util.List;

/** Refuses arguments that the contracts' types cannot hold. */
final class Ranges {
    private static final int LONGEST_QUORUM_LIST = 256;

    private Ranges() {}

    static void unsigned(String name, long value, int bits) {
        if (value >>> bits != 0) {
            throw outOfRange(name, value, bits);
        }
    }

    static void unsigned(String name, BigInteger value, int bits) {
        if (value.signum() < 0 || value.bitLength() > bits) {
            throw outOfRange(name, value, bits);
        }
    }

    static List<QuorumId> quorumList(List<QuorumId> quorums) {
        checkArgument(
                quorums.size() <= LONGEST_QUORUM_LIST, "a list holds at most 256 quorums, not %s", quorums.size());
        return ImmutableList.copyOf(quorums);
    }

    static List<Long> indexList(List<Long> indices) {
        indices.forEach(index -> checkArgument(index >= 0, "an index must be 0 or more, not %s", index));
        return ImmutableList.copyOf(indices);
    }

    static void operatorSet(long maxOperators, int kickBipsOfOperatorStake, int kickBipsOfTotalStake) {
        unsigned("maxOperators", maxOperators, 32);
        unsigned("kickBipsOfOperatorStake", kickBipsOfOperatorStake, 16);
        unsigned("kickBipsOfTotalStake", kickBipsOfTotalStake, 16);
    }

    static void flags(int flags) {
        checkArgument(flags >= 0 && flags <= 7, "flags must be from 0 to 7, not %s", flags);
    }

    static void key(OperatorId operator, Option<Long> key) {
        if (key.isDefined()) {
            unsigned("key", key.get(), Protocol.SMALL_INTEGER_BITS);
        } else {
            checkArgument(
                    operator.value() < Protocol.SMALL_INTEGER_BITS,
                    "operator %s needs a key, because the default, 2^operator, must be below 2^53",
                    operator);
        }
    }

    private static IllegalArgumentException outOfRange(String name, Number value, int bits) {
        return new IllegalArgumentException(name + " must be 0 or more and below 2^" + bits + ", not " + value);
    }
}
