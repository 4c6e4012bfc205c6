package dev.chainstep.simulator.quorum;

import dev.chainstep.model.quorum.QuorumKeys;
import dev.chainstep.model.quorum.Rejections;
import dev.chainstep.model.quorum.Signature;
import java.math.BigInteger;
import java.util.stream.IntStream;

/** The core protocol under the service: who holds which shares, and who is listed for the service. */
final class Core {
    /** Told of each change of a balance, and of its undoing. */
    interface BalanceListener {
        void balanceChanged(int operator, int strategy, BigInteger before, BigInteger after);
    }

    private final Mapping<Mapping<Slot<BigInteger>>> balances;
    private final Mapping<Slot<Boolean>> listed;

    Core(Chain chain, BalanceListener listener) {
        listed = new Mapping<>(operator -> chain.slot(false, QuorumKeys.IN_AVS.key(operator)));
        balances = new Mapping<>(operator ->
                new Mapping<>(strategy -> new Slot<>(chain.journal(), BigInteger.ZERO, (before, after) -> {
                    chain.touch(QuorumKeys.SHARES.key(operator, strategy));
                    listener.balanceChanged(operator, strategy, before, after);
                })));
    }

    void addShares(int operator, int strategy, BigInteger amount) {
        Slot<BigInteger> balance = balances.at(operator).at(strategy);
        BigInteger changed = balance.get().add(amount);
        Revert.require(changed.signum() >= 0, Rejections.INSUFFICIENT_SHARES);
        balance.set(changed);
    }

    BigInteger shares(int operator, int strategy) {
        Slot<BigInteger> balance = balances.at(operator).find(strategy);
        return balance == null ? BigInteger.ZERO : balance.get();
    }

    IntStream strategiesEverHeld(int operator) {
        return balances.at(operator).used();
    }

    void list(int operator, Signature signature) {
        Revert.require(signature != Signature.EXPIRED, Rejections.SIGNATURE_EXPIRED);
        Revert.require(signature != Signature.FORGED, Rejections.BAD_SIGNATURE);
        listed.at(operator).set(true);
    }

    void unlist(int operator) {
        listed.at(operator).set(false);
    }

    boolean isListed(int operator) {
        return listed.at(operator).get();
    }
}
