package dev.chainstep.simulator.quorum;

import static dev.chainstep.simulator.quorum.Revert.require;
import static dev.chainstep.simulator.quorum.Revert.uint96;

import dev.chainstep.model.quorum.Protocol;
import dev.chainstep.model.quorum.QuorumKeys;
import dev.chainstep.model.quorum.Rejections;
import dev.chainstep.model.quorum.StrategyId;
import dev.chainstep.model.quorum.StrategyParams;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;

/** Keeps each quorum's strategies and minimum, and the history of its stakes. */
final class StakeRegistry {
    /** A quorum's storage. */
    record Row(
            Slot<BigInteger> minimum,
            Slot<List<StrategyParams>> strategies,
            History<BigInteger> total,
            Mapping<History<BigInteger>> stakes) {}

    private final Chain chain;
    private final WeightCache weights;
    private final Core core;
    private final Mapping<Row> rows = new Mapping<>(this::blankRow);

    StakeRegistry(Chain chain, WeightCache weights, Core core) {
        this.chain = chain;
        this.weights = weights;
        this.core = core;
    }

    Row row(int quorum) {
        return rows.at(quorum);
    }

    BigInteger stake(int quorum, int operator) {
        History<BigInteger> history = row(quorum).stakes.find(operator);
        return history == null ? BigInteger.ZERO : history.latestOr(BigInteger.ZERO);
    }

    void initializeQuorum(int quorum, BigInteger minimum, List<StrategyParams> strategies) {
        addStrategies(quorum, strategies);
        row(quorum).minimum.set(minimum);
        row(quorum).total.write(BigInteger.ZERO);
    }

    void register(int operator, int quorum) {
        BigInteger weight = uint96(weights.sum(quorum, operator));
        require(meetsMinimum(quorum, weight), Rejections.BELOW_MINIMUM_STAKE);
        recordStake(operator, quorum, weight);
    }

    void deregister(int operator, int quorum) {
        recordStake(operator, quorum, BigInteger.ZERO);
    }

    /** Records an operator's weights as its stakes, and returns the bitmap of the quorums where it fell short. */
    BitSet updateStakes(int operator, BitSet quorums) {
        BitSet toLeave = new BitSet();
        for (int quorum = quorums.nextSetBit(0); quorum >= 0; quorum = quorums.nextSetBit(quorum + 1)) {
            BigInteger weight = uint96(weights.sum(quorum, operator));
            if (!meetsMinimum(quorum, weight)) {
                weight = BigInteger.ZERO;
                if (chain.has(Fault.REMOVAL_MASK_FROM_NUMBER)) {
                    toLeave.or(BitSet.valueOf(new long[] {quorum}));
                } else {
                    toLeave.set(quorum);
                }
            }
            recordStake(operator, quorum, weight);
        }
        return toLeave;
    }

    void addStrategies(int quorum, List<StrategyParams> added) {
        List<StrategyParams> list = new ArrayList<>(row(quorum).strategies.get());
        require(!added.isEmpty(), Rejections.NO_STRATEGIES);
        require(list.size() + added.size() <= Protocol.MAX_STRATEGIES_PER_QUORUM, Rejections.TOO_MANY_STRATEGIES);
        for (StrategyParams entry : added) {
            for (StrategyParams listed : list) {
                require(listed.strategy().value() != entry.strategy().value(), Rejections.DUPLICATE_STRATEGY);
            }
            require(entry.multiplier().signum() > 0, Rejections.ZERO_MULTIPLIER);
            list.add(entry);
        }
        row(quorum).strategies.set(list);
    }

    void removeStrategies(int quorum, List<Long> indices) {
        List<StrategyParams> list = new ArrayList<>(row(quorum).strategies.get());
        require(!indices.isEmpty(), Rejections.NO_STRATEGIES);
        for (long index : indices) {
            require(index < list.size(), Rejections.BAD_INDEX);
            Collections.swap(list, (int) index, list.size() - 1);
            list.remove(list.size() - 1);
        }
        row(quorum).strategies.set(list);
    }

    void modifyStrategies(int quorum, List<Long> indices, List<BigInteger> multipliers) {
        List<StrategyParams> list = new ArrayList<>(row(quorum).strategies.get());
        require(!indices.isEmpty(), Rejections.NO_STRATEGIES);
        require(indices.size() == multipliers.size(), Rejections.LENGTH_MISMATCH);
        Iterator<BigInteger> multiplier = multipliers.iterator();
        for (long index : indices) {
            require(index < list.size(), Rejections.BAD_INDEX);
            StrategyId strategy = list.get((int) index).strategy();
            list.set((int) index, new StrategyParams(strategy, multiplier.next()));
        }
        row(quorum).strategies.set(list);
    }

    void rebuildWeights() {
        weights.clear();
        rows.used()
                .forEach(quorum ->
                        weights.strategiesChanged(quorum, row(quorum).strategies.get(), core));
    }

    private boolean meetsMinimum(int quorum, BigInteger weight) {
        int order = weight.compareTo(row(quorum).minimum.get());
        return chain.has(Fault.MINIMUM_EXCLUSIVE) ? order > 0 : order >= 0;
    }

    private void recordStake(int operator, int quorum, BigInteger stake) {
        History<BigInteger> history = row(quorum).stakes.at(operator);
        BigInteger previous = history.latestOr(BigInteger.ZERO);
        if (history.isEmpty() || !stake.equals(previous)) {
            history.write(stake);
            recordTotal(row(quorum).total, stake.subtract(previous));
        }
    }

    private void recordTotal(History<BigInteger> total, BigInteger delta) {
        if (delta.signum() == 0) {
            return;
        }
        BigInteger changed = uint96(total.latest().add(delta));
        if (chain.has(Fault.TOTAL_HISTORY_OVERWRITTEN) && total.lastWrittenIn(chain.block() - 1)) {
            total.overwriteLast(changed);
        } else {
            total.write(changed);
        }
    }

    private Row blankRow(int quorum) {
        return new Row(
                chain.slot(BigInteger.ZERO, QuorumKeys.MINIMUM_STAKE.key(quorum)),
                new Slot<>(chain.journal(), List.of(), (old, strategies) -> {
                    chain.touch(QuorumKeys.STRATEGIES.key(quorum));
                    weights.strategiesChanged(quorum, strategies, core);
                }),
                chain.history(QuorumKeys.PAST_TOTAL_STAKE.key(quorum), QuorumKeys.TOTAL_STAKE.key(quorum)),
                new Mapping<>(operator -> chain.history(
                        QuorumKeys.PAST_STAKE.key(quorum, operator), QuorumKeys.STAKE.key(quorum, operator))));
    }
}
