package dev.chainstep.properties.quorum.actions;

import dev.chainstep.model.Operation;
import dev.chainstep.model.quorum.OperatorId;
import dev.chainstep.model.quorum.QuorumId;
import dev.chainstep.model.quorum.QuorumOperation.Departure;
import dev.chainstep.model.quorum.QuorumOperation.Deregister;
import dev.chainstep.model.quorum.QuorumOperation.Eject;
import dev.chainstep.model.quorum.rules.QuorumState;
import dev.chainstep.properties.Draw;
import java.util.List;

/** Takes an operator out of some or all of its quorums. */
abstract class LeaveQuorums extends QuorumAction {
    @Override
    final Operation generate(QuorumState state, Draw draw, Choices choose) {
        OperatorId operator = choose.slips()
                ? choose.operator()
                : choose.operator(id -> state.operator(id).isRegistered());
        return leave(
                operator,
                choose.listing(choose.someOf(state.operator(operator).quorums().ascending())),
                choose);
    }

    abstract Departure leave(OperatorId operator, List<QuorumId> quorums, Choices choose);

    static final class DeregisterOperator extends LeaveQuorums {
        @Override
        Departure leave(OperatorId operator, List<QuorumId> quorums, Choices choose) {
            return new Deregister(operator, quorums);
        }
    }

    static final class EjectOperator extends LeaveQuorums {
        @Override
        Departure leave(OperatorId operator, List<QuorumId> quorums, Choices choose) {
            return new Eject(operator, quorums, choose.authorized());
        }
    }
}
