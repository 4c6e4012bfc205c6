package dev.chainstep.properties.quorum.actions;

import dev.chainstep.model.Operation;
import dev.chainstep.model.quorum.QuorumId;
import dev.chainstep.model.quorum.QuorumOperation.RemoveStrategies;
import dev.chainstep.model.quorum.rules.QuorumState;
import dev.chainstep.properties.Draw;
import java.util.ArrayList;
import java.util.List;

/** Removes strategies, each by its index in the list as the earlier removals have left it. */
final class TrimStrategies extends QuorumAction {
    @Override
    Operation generate(QuorumState state, Draw draw, Choices choose) {
        QuorumId id = choose.quorum();
        int size = state.quorum(id).weighing().strategies().size();
        int count = choose.slipsRarely() ? 0 : Math.max(1, Math.min(size, draw.among(1, 1, 2, 3)));
        List<Long> indices = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            indices.add(index(choose, size - i));
        }
        return new RemoveStrategies(choose.naming(id), indices, choose.authorized());
    }

    /** An index into a list of this size, or by a slip the first beyond it. */
    static long index(Choices choose, int size) {
        return size == 0 || choose.slips() ? size : choose.draw.below(size);
    }
}
