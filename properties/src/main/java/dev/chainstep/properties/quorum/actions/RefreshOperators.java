package dev.chainstep.properties.quorum.actions;

import dev.chainstep.model.Operation;
import dev.chainstep.model.quorum.QuorumOperation.UpdateOperators;
import dev.chainstep.model.quorum.rules.QuorumState;
import dev.chainstep.properties.Draw;
import java.util.List;
import java.util.stream.Stream;

/** Updates one operator, or any few in any order, repeats and non-members included. */
final class RefreshOperators extends QuorumAction {
    @Override
    Operation generate(QuorumState state, Draw draw, Choices choose) {
        if (draw.oneIn(2)) {
            return new UpdateOperators(
                    List.of(choose.operator(id -> state.operator(id).isRegistered())));
        } else if (draw.oneIn(3)) {
            return new UpdateOperators(
                    draw.shuffled(state.quorum(choose.quorum()).roster().members()));
        }
        return new UpdateOperators(
                Stream.generate(choose::anyOperator).limit(draw.below(6)).toList());
    }
}
