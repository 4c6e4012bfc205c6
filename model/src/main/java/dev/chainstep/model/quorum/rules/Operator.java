package dev.chainstep.model.quorum.rules;

import dev.chainstep.model.IdMap;
import dev.chainstep.model.quorum.CurvePoint;
import dev.chainstep.model.quorum.OperatorStatus;
import dev.chainstep.model.quorum.StrategyId;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** An operator. Its public key is null until its first accepted registration. */
public record Operator(IdMap<BigInteger> shares, @Nullable CurvePoint key, QuorumSet quorums) {
    static final Operator UNKNOWN = new Operator(IdMap.empty(), null, QuorumSet.NONE);

    public OperatorStatus status() {
        if (key == null) {
            return OperatorStatus.NEVER_REGISTERED;
        }
        return isRegistered() ? OperatorStatus.REGISTERED : OperatorStatus.DEREGISTERED;
    }

    public boolean isRegistered() {
        return !quorums.isEmpty();
    }

    public BigInteger sharesOf(StrategyId strategy) {
        return shares.getOrElse(strategy.value(), BigInteger.ZERO);
    }

    Operator withShares(StrategyId strategy, BigInteger balance) {
        return new Operator(
                balance.signum() == 0 ? shares.remove(strategy) : shares.put(strategy, balance), key, quorums);
    }

    Operator withKey(CurvePoint bound) {
        return new Operator(shares, bound, quorums);
    }

    Operator withQuorums(QuorumSet changed) {
        return new Operator(shares, key, changed);
    }
}
