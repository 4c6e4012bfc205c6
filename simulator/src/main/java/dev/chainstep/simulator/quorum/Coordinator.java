package dev.chainstep.simulator.quorum;

import static dev.chainstep.simulator.quorum.Revert.require;

import dev.chainstep.model.quorum.OperatorStatus;
import dev.chainstep.model.quorum.Protocol;
import dev.chainstep.model.quorum.QuorumId;
import dev.chainstep.model.quorum.QuorumKeys;
import dev.chainstep.model.quorum.Rejections;
import dev.chainstep.model.quorum.Signature;
import dev.chainstep.model.quorum.StrategyParams;
import java.math.BigInteger;
import java.util.BitSet;
import java.util.List;

/** Keeps which quorums there are and who is in which, and tells the three registries of every change. */
final class Coordinator {
    record OperatorSet(long maxOperators, int kickBipsOfOperatorStake, int kickBipsOfTotalStake) {}

    /** A quorum's storage. {@code updatedAt} is 0 until its first sweep. */
    record QuorumRow(Slot<OperatorSet> operatorSet, Slot<Long> updatedAt) {}

    /** An operator's storage. Stored bitmaps are never changed in place. */
    record OperatorRow(Slot<OperatorStatus> status, History<BitSet> bitmaps, Slot<BitSet> lastHeld) {}

    private static final BitSet NO_QUORUMS = new BitSet();

    private final Chain chain;
    private final Core core;
    private final StakeRegistry stakes;
    private final KeyRegistry keys;
    private final IndexRegistry indices;
    private final Slot<Integer> paused;
    private final Slot<Integer> quorumCount;
    private final Mapping<QuorumRow> quorums;
    private final Mapping<OperatorRow> operators;

    Coordinator(Chain chain, Core core, StakeRegistry stakes, KeyRegistry keys, IndexRegistry indices) {
        this.chain = chain;
        this.core = core;
        this.stakes = stakes;
        this.keys = keys;
        this.indices = indices;
        paused = chain.slot(0, QuorumKeys.PAUSED.key());
        quorumCount = chain.slot(0, QuorumKeys.QUORUM_COUNT.key());
        quorums = new Mapping<>(quorum -> new QuorumRow(
                chain.slot(
                        new OperatorSet(0, 0, 0),
                        QuorumKeys.MAX_OPERATORS.key(quorum),
                        QuorumKeys.KICK_BIPS_OF_OPERATOR_STAKE.key(quorum),
                        QuorumKeys.KICK_BIPS_OF_TOTAL_STAKE.key(quorum)),
                chain.slot(0L, QuorumKeys.UPDATED_AT.key(quorum))));
        operators = new Mapping<>(operator -> new OperatorRow(
                chain.slot(OperatorStatus.NEVER_REGISTERED, QuorumKeys.STATUS.key(operator)),
                chain.history(QuorumKeys.PAST_QUORUMS.key(operator), QuorumKeys.QUORUMS.key(operator)),
                chain.slot(NO_QUORUMS)));
    }

    int paused() {
        return paused.get();
    }

    int quorumCount() {
        return quorumCount.get();
    }

    QuorumRow quorum(int quorum) {
        return quorums.at(quorum);
    }

    OperatorRow operator(int operator) {
        return operators.at(operator);
    }

    BitSet bitmap(int operator) {
        return operator(operator).bitmaps.latestOr(NO_QUORUMS);
    }

    boolean isRegistered(int operator) {
        return operator(operator).status.get() == OperatorStatus.REGISTERED;
    }

    void onlyWhenNotPaused(int flag) {
        require((paused() & flag) == 0, Rejections.PAUSED);
    }

    void pause(int flags) {
        require((paused() & flags) == paused(), Rejections.BAD_PAUSE_CHANGE);
        paused.set(flags);
    }

    void unpause(int flags) {
        require((paused() | flags) == paused(), Rejections.BAD_PAUSE_CHANGE);
        paused.set(flags);
    }

    void createQuorum(OperatorSet operatorSet, BigInteger minimumStake, List<StrategyParams> strategies) {
        int quorum = quorumCount();
        require(quorum < Protocol.MAX_QUORUMS, Rejections.TOO_MANY_QUORUMS);
        quorumCount.set(quorum + 1);
        quorum(quorum).operatorSet.set(operatorSet);
        stakes.initializeQuorum(quorum, minimumStake, strategies);
        indices.initializeQuorum(quorum);
        keys.initializeQuorum(quorum);
    }

    /** The bitmap of a list that must ascend and name only quorums that exist. */
    BitSet toBitmap(List<QuorumId> list) {
        BitSet bitmap = new BitSet();
        for (QuorumId quorum : list) {
            require(quorum.value() >= bitmap.length(), Rejections.QUORUMS_NOT_ASCENDING);
            bitmap.set((int) quorum.value());
        }
        require(bitmap.length() <= quorumCount(), Rejections.UNKNOWN_QUORUM);
        return bitmap;
    }

    void register(int operator, BitSet added, Signature signature) {
        OperatorRow row = operator(operator);
        BitSet held =
                chain.has(Fault.RETURN_REFUSED) && !isRegistered(operator) ? row.lastHeld.get() : bitmap(operator);
        require(!added.isEmpty(), Rejections.NO_QUORUMS);
        require(!added.intersects(held), Rejections.ALREADY_IN_QUORUM);
        BitSet changed = (BitSet) bitmap(operator).clone();
        changed.or(added);
        row.bitmaps.write(changed);
        if (!isRegistered(operator)) {
            row.status.set(OperatorStatus.REGISTERED);
            core.list(operator, signature);
        }
        for (int quorum = added.nextSetBit(0); quorum >= 0; quorum = added.nextSetBit(quorum + 1)) {
            stakes.register(operator, quorum);
            keys.register(operator, quorum);
            indices.register(operator, quorum);
        }
    }

    void deregister(int operator, List<QuorumId> list) {
        require(isRegistered(operator), Rejections.NOT_REGISTERED);
        remove(operator, toBitmap(list));
    }

    void remove(int operator, BitSet removed) {
        OperatorRow row = operator(operator);
        BitSet held = bitmap(operator);
        BitSet changed = (BitSet) held.clone();
        changed.andNot(removed);
        require(!removed.isEmpty(), Rejections.NO_QUORUMS);
        require(held.cardinality() - changed.cardinality() == removed.cardinality(), Rejections.NOT_IN_QUORUM);
        row.bitmaps.write(changed);
        if (changed.isEmpty()) {
            row.status.set(OperatorStatus.DEREGISTERED);
            row.lastHeld.set(held);
            core.unlist(operator);
        }
        for (int quorum = removed.nextSetBit(0); quorum >= 0; quorum = removed.nextSetBit(quorum + 1)) {
            stakes.deregister(operator, quorum);
            keys.deregister(operator, quorum);
            indices.deregister(operator, quorum);
        }
    }
}
