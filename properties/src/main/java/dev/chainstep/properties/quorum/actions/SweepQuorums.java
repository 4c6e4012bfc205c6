package dev.chainstep.properties.quorum.actions;

import dev.chainstep.model.Operation;
import dev.chainstep.model.quorum.OperatorId;
import dev.chainstep.model.quorum.QuorumId;
import dev.chainstep.model.quorum.QuorumOperation.UpdateOperatorsForQuorum;
import dev.chainstep.model.quorum.rules.QuorumState;
import dev.chainstep.properties.Draw;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Updates all the members of some quorums. */
final class SweepQuorums extends QuorumAction {
    @Override
    Operation generate(QuorumState state, Draw draw, Choices choose) {
        List<QuorumId> quorums = choose.listing(choose.someOf(choose.quorumsWhere(any -> true)));
        List<List<OperatorId>> lists = new ArrayList<>();
        quorums.forEach(
                quorum -> lists.add(state.exists(quorum) ? Calls.ascendingMembers(state, quorum) : new ArrayList<>()));
        while (!lists.isEmpty() && (choose.slips() || draw.oneIn(12))) {
            spoil(draw.oneOf(lists), choose);
        }
        return new UpdateOperatorsForQuorum(quorums, choose.sized(lists, List::of));
    }

    private static void spoil(List<OperatorId> members, Choices choose) {
        if (members.isEmpty()) {
            members.add(choose.anyOperator());
            return;
        }
        int at = choose.draw.below(members.size());
        int next = (at + 1) % members.size();
        switch (choose.draw.below(5)) {
            case 0 -> members.remove(at);
            case 1 -> members.add(at, choose.anyOperator());
            case 2 -> members.set(at, choose.anyOperator());
            case 3 -> members.set(next, members.get(at));
            default -> Collections.swap(members, at, next);
        }
    }
}
