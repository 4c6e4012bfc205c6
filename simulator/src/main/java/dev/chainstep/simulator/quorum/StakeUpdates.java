package dev.chainstep.simulator.quorum;

import static dev.chainstep.simulator.quorum.Revert.require;

import dev.chainstep.model.quorum.OperatorId;
import dev.chainstep.model.quorum.Protocol;
import dev.chainstep.model.quorum.QuorumOperation.UpdateOperators;
import dev.chainstep.model.quorum.QuorumOperation.UpdateOperatorsForQuorum;
import dev.chainstep.model.quorum.Rejections;
import java.util.BitSet;
import java.util.List;

/** The coordinator's two entry points for bringing stakes up to date. */
record StakeUpdates(Chain chain, Coordinator coordinator, StakeRegistry stakes, IndexRegistry indices) {
    void updateOperators(UpdateOperators call) {
        coordinator.onlyWhenNotPaused(Protocol.PAUSE_UPDATES);
        for (OperatorId operator : call.operators()) {
            update((int) operator.value(), coordinator.bitmap((int) operator.value()));
        }
    }

    void updateOperatorsForQuorum(UpdateOperatorsForQuorum call) {
        coordinator.onlyWhenNotPaused(Protocol.PAUSE_UPDATES);
        BitSet named = coordinator.toBitmap(call.quorums());
        if (chain.has(Fault.SWEEP_KNOWS_NEWEST_ONLY) && !named.isEmpty()) {
            require(named.nextSetBit(0) == coordinator.quorumCount() - 1, Rejections.UNKNOWN_QUORUM);
        }
        require(call.operators().size() == call.quorums().size(), Rejections.LENGTH_MISMATCH);
        for (int i = 0; i < call.quorums().size(); i++) {
            sweep((int) call.quorums().get(i).value(), call.operators().get(i));
        }
    }

    private void sweep(int quorum, List<OperatorId> listed) {
        require(listed.size() == indices.count(quorum), Rejections.WRONG_OPERATOR_COUNT);
        BitSet inHand = new BitSet();
        inHand.set(quorum);
        int previous = -1;
        for (OperatorId id : listed) {
            int operator = (int) id.value();
            BitSet held = coordinator.bitmap(operator);
            require(held.get(quorum), Rejections.NOT_IN_QUORUM);
            require(operator > previous || chain.has(Fault.SWEEP_ORDER_UNCHECKED), Rejections.OPERATORS_NOT_ASCENDING);
            update(operator, chain.has(Fault.SWEEP_REFRESHES_ALL_QUORUMS) ? held : inHand);
            previous = operator;
        }
        coordinator.quorum(quorum).updatedAt().set(chain.block());
    }

    private void update(int operator, BitSet quorums) {
        BitSet toLeave = stakes.updateStakes(operator, quorums);
        if (!toLeave.isEmpty()) {
            coordinator.remove(operator, toLeave);
        }
    }
}
