package dev.chainstep.properties.engine;

import dev.chainstep.properties.Draw;
import dev.chainstep.properties.Flow;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Picks the Actions of one trace. Under swarm testing each trace has its own subset, with its own weights. */
final class MovePicker<S> {
    private static final int QUICK_TRIES = 12;

    private final List<Move<S>> moves;
    private final int[] weights;
    private final int total;

    MovePicker(List<Move<S>> moves, boolean swarm, Draw draw) {
        this.moves = moves;
        weights = new int[moves.size()];
        boolean varied = swarm && draw.oneIn(2);
        int sum = 0;
        for (int i = 0; i < weights.length; i++) {
            Move<S> move = moves.get(i);
            int factor =
                    !varied ? 1 : move.essential() ? 1 << draw.between(1, 2) : draw.oneIn(3) ? 0 : 1 << draw.below(4);
            weights[i] = move.weight() * factor;
            sum += weights[i];
        }
        total = sum;
    }

    /** Null if no Action is enabled. */
    @Nullable
    Move<S> pick(Flow<S> flow) {
        // Asking every Action at every step would cost more than the step.
        for (int tries = 0; tries < QUICK_TRIES && total > 0; tries++) {
            Move<S> move = at(flow.draw().below(total));
            if (move.enabled().test(flow)) {
                return move;
            }
        }
        List<Move<S>> enabled = moves.stream()
                .filter(move -> move.weight() > 0 && move.enabled().test(flow))
                .toList();
        return enabled.isEmpty() ? null : flow.draw().oneOf(enabled);
    }

    private Move<S> at(int ticket) {
        int index = 0;
        for (int left = ticket; left >= weights[index]; index++) {
            left -= weights[index];
        }
        return moves.get(index);
    }
}
