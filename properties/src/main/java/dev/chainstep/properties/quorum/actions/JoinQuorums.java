package dev.chainstep.properties.quorum.actions;

import dev.chainstep.model.Operation;
import dev.chainstep.model.quorum.OperatorId;
import dev.chainstep.model.quorum.QuorumId;
import dev.chainstep.model.quorum.QuorumOperation.Register;
import dev.chainstep.model.quorum.rules.Quorum;
import dev.chainstep.model.quorum.rules.QuorumState;
import dev.chainstep.properties.Draw;
import java.util.List;

/** Registers an operator, mostly where it has room and enough weight. */
final class JoinQuorums extends QuorumAction {
    @Override
    Operation generate(QuorumState state, Draw draw, Choices choose) {
        OperatorId operator = choose.operator(
                id -> !choose.quorumsWhere(quorum -> admits(state, id, quorum)).isEmpty());
        List<QuorumId> open =
                draw.oneIn(6) ? List.of() : choose.quorumsWhere(quorum -> admits(state, operator, quorum));
        List<QuorumId> quorums =
                choose.someOf(open.isEmpty() ? choose.quorumsWhere(quorum -> !state.isMember(operator, quorum)) : open);
        return new Register(
                operator, choose.listing(quorums), choose.key(operator), choose.proof(), choose.signature());
    }

    @Override
    public boolean essential() {
        return true;
    }

    static boolean admits(QuorumState state, OperatorId operator, QuorumId id) {
        Quorum quorum = state.quorum(id);
        return quorum.hasRoom()
                && !state.isMember(operator, id)
                && !quorum.isTooLow(quorum.weighing().weightOf(operator));
    }
}
