package dev.chainstep.engine.internal.run;

import dev.chainstep.properties.Draw;
import dev.chainstep.properties.Flow;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Picks the Actions of one trace. Under swarm testing each trace has its own subset, with its own weights. */
final class MovePicker<S> {
    private final List<Move<S>> moves;
    private final int[] weights;
    private final int total;

    /** The weights while a pick is under way, in which an Action that was not enabled has none. */
    private final int[] remaining;

    private final int[] refused;
    private int refusals;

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
        remaining = weights.clone();
        refused = new int[weights.length];
    }

    /** Null if no Action is enabled. */
    @Nullable
    Move<S> pick(Flow<S> flow) {
        while (refusals > 0) {
            int index = refused[--refusals];
            remaining[index] = weights[index];
        }
        // Asking every Action at every step would cost more than the step.
        for (int rest = total; rest > 0; ) {
            int index = indexOf(flow.draw().below(rest));
            if (moves.get(index).enabled().test(flow)) {
                return moves.get(index);
            }
            rest -= remaining[index];
            remaining[index] = 0;
            refused[refusals++] = index;
        }
        return anySwitchedOff(flow);
    }

    private int indexOf(int ticket) {
        int index = 0;
        for (int left = ticket; left >= remaining[index]; index++) {
            left -= remaining[index];
        }
        return index;
    }

    /** A trace goes on with the Actions that it left out, rather than end early. */
    private @Nullable Move<S> anySwitchedOff(Flow<S> flow) {
        List<Move<S>> enabled = moves.stream()
                .filter(move -> move.weight() > 0 && move.enabled().test(flow))
                .toList();
        return enabled.isEmpty() ? null : flow.draw().oneOf(enabled);
    }
}
