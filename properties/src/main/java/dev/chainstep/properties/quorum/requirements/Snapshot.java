package dev.chainstep.properties.quorum.requirements;

import com.google.common.primitives.Ints;
import dev.chainstep.model.Key;
import dev.chainstep.model.Value;
import dev.chainstep.model.quorum.CurvePoint;
import dev.chainstep.model.quorum.QuorumKeys;
import dev.chainstep.properties.invariant.Step;
import java.math.BigInteger;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the SUT showed before or after a step, by operator and quorum number. Reading a value that is missing or of the
 * wrong kind breaks the requirement that reads it.
 */
public final class Snapshot {
    private final Step step;
    private final boolean after;

    private Snapshot(Step step, boolean after) {
        this.step = step;
        this.after = after;
    }

    public static Snapshot before(Step step) {
        return new Snapshot(step, false);
    }

    public static Snapshot after(Step step) {
        return new Snapshot(step, true);
    }

    public long quorumCount() {
        return required(QuorumKeys.QUORUM_COUNT.key()).asLong();
    }

    public boolean isPaused(int flag) {
        return (required(QuorumKeys.PAUSED.key()).asLong() & flag) != 0;
    }

    /** A new set of the operator's quorums. */
    public BitSet quorums(long operator) {
        return Readings.set(Readings.numbers(required(QuorumKeys.QUORUMS.key(operator))));
    }

    public CurvePoint publicKey(long operator) {
        return CurvePoint.of(required(QuorumKeys.PUBKEY.key(operator)));
    }

    public BigInteger shares(long operator, long strategy) {
        return Readings.amount(get(QuorumKeys.SHARES.key(operator, strategy)));
    }

    public long maxOperators(long quorum) {
        return required(QuorumKeys.MAX_OPERATORS.key(quorum)).asLong();
    }

    public long kickBipsOfOperatorStake(long quorum) {
        return required(QuorumKeys.KICK_BIPS_OF_OPERATOR_STAKE.key(quorum)).asLong();
    }

    public long kickBipsOfTotalStake(long quorum) {
        return required(QuorumKeys.KICK_BIPS_OF_TOTAL_STAKE.key(quorum)).asLong();
    }

    public BigInteger minimumStake(long quorum) {
        return required(QuorumKeys.MINIMUM_STAKE.key(quorum)).asBigInteger();
    }

    /** 0 for a strategy that the quorum does not list. */
    public BigInteger multiplier(long quorum, long strategy) {
        for (Value entry : required(QuorumKeys.STRATEGIES.key(quorum)).asList()) {
            if (entry.field("strategy").asLong() == strategy) {
                return entry.field("multiplier").asBigInteger();
            }
        }
        return BigInteger.ZERO;
    }

    /** In index order. */
    public List<Integer> members(long quorum) {
        return Ints.asList(Readings.numbers(required(QuorumKeys.OPERATORS.key(quorum))));
    }

    public long operatorCount(long quorum) {
        return required(QuorumKeys.OPERATOR_COUNT.key(quorum)).asLong();
    }

    public boolean isFull(long quorum) {
        return operatorCount(quorum) >= maxOperators(quorum);
    }

    public BigInteger totalStake(long quorum) {
        return required(QuorumKeys.TOTAL_STAKE.key(quorum)).asBigInteger();
    }

    public CurvePoint apk(long quorum) {
        return CurvePoint.of(required(QuorumKeys.APK.key(quorum)));
    }

    public BigInteger stake(long quorum, long operator) {
        return Readings.amount(get(QuorumKeys.STAKE.key(quorum, operator)));
    }

    public boolean weightOverflows(long quorum, long operator) {
        return QuorumKeys.OVERFLOW.equals(get(QuorumKeys.WEIGHT.key(quorum, operator)));
    }

    /** A weight that does not {@linkplain #weightOverflows overflow}. */
    public BigInteger weight(long quorum, long operator) {
        Value weight = get(QuorumKeys.WEIGHT.key(quorum, operator));
        if (QuorumKeys.OVERFLOW.equals(weight)) {
            throw new AssertionError("The weight of operator " + operator + " in quorum " + quorum
                    + " overflows, yet the step used it.");
        }
        return Readings.amount(weight);
    }

    @Nullable
    Value get(Key key) {
        return after ? step.after(key) : step.before(key);
    }

    Value required(Key key) {
        Value value = get(key);
        if (value == null) {
            throw new AssertionError(key + " is absent " + (after ? "after" : "before") + " the step.");
        }
        return value;
    }
}
