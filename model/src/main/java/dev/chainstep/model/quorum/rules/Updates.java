package dev.chainstep.model.quorum.rules;

import dev.chainstep.model.quorum.OperatorId;
import dev.chainstep.model.quorum.Protocol;
import dev.chainstep.model.quorum.QuorumId;
import dev.chainstep.model.quorum.QuorumOperation.UpdateOperators;
import dev.chainstep.model.quorum.QuorumOperation.UpdateOperatorsForQuorum;
import dev.chainstep.model.quorum.Rejections;
import java.util.List;

/** The two ways in which recorded stakes catch up with weights. */
final class Updates {
    private Updates() {}

    static Attempt updateOperators(QuorumState state, UpdateOperators update) {
        return Attempt.gate(state, Protocol.PAUSE_UPDATES).inTurn(update.operators(), Updates::refreshEverywhere);
    }

    static Attempt updateOperatorsForQuorum(QuorumState state, UpdateOperatorsForQuorum update) {
        List<QuorumId> quorums = update.quorums();
        return Attempt.gate(state, Protocol.PAUSE_UPDATES)
                .then(current -> Memberships.checkList(current, quorums))
                .rejectIf(update.operators().size() != quorums.size(), Rejections.LENGTH_MISMATCH)
                .inTurn(
                        quorums.size(),
                        (current, i) -> sweep(
                                current, quorums.get(i), update.operators().get(i)));
    }

    private static Attempt refreshEverywhere(QuorumState state, OperatorId operator) {
        return Attempt.from(state)
                .inTurn(
                        state.operator(operator).quorums().ascending(),
                        (current, quorum) -> Memberships.refresh(current, operator, quorum));
    }

    private static Attempt sweep(QuorumState state, QuorumId quorum, List<OperatorId> listed) {
        return Attempt.from(state)
                .rejectIf(listed.size() != state.quorum(quorum).size(), Rejections.WRONG_OPERATOR_COUNT)
                .inTurn(
                        listed.size(),
                        (current, i) -> Attempt.from(current)
                                .rejectIf(!current.isMember(listed.get(i), quorum), Rejections.NOT_IN_QUORUM)
                                .rejectIf(
                                        i > 0
                                                && listed.get(i).value()
                                                        <= listed.get(i - 1).value(),
                                        Rejections.OPERATORS_NOT_ASCENDING)
                                .then(checked -> Memberships.refresh(checked, listed.get(i), quorum)))
                .change(current -> current.with(quorum, current.quorum(quorum).sweptAt(current.block())));
    }
}
