package dev.chainstep.properties.engine;

import dev.chainstep.properties.Draw;
import dev.chainstep.properties.Flow;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Picks the Actions of one trace. Under swarm testing each trace has its own subset, with its own weights. */
final class MovePicker<S> {
    private static final int QUICK_TRIES = 12;
    private static final int GUIDE_BITS = 7;

    private final List<Move<S>> moves;
    /** For each move, the sum of the weights up to its own. */
    private final int[] ends;

    private final int total;

    /** For each run of {@code 1 << coarseness} tickets, the first move that one of them can pick. */
    private final int[] guide = new int[1 << GUIDE_BITS];

    private final int coarseness;

    MovePicker(List<Move<S>> moves, boolean swarm, Draw draw) {
        this.moves = moves;
        ends = new int[moves.size()];
        boolean varied = swarm && draw.oneIn(2);
        int sum = 0;
        for (int i = 0; i < ends.length; i++) {
            Move<S> move = moves.get(i);
            int factor =
                    !varied ? 1 : move.essential() ? 1 << draw.between(1, 2) : draw.oneIn(3) ? 0 : 1 << draw.below(4);
            sum += move.weight() * factor;
            ends[i] = sum;
        }
        total = sum;
        coarseness = Math.max(0, Integer.SIZE - Integer.numberOfLeadingZeros(total) - GUIDE_BITS);
        for (int run = 1; (long) run << coarseness < total; run++) {
            guide[run] = indexOf(run << coarseness, guide[run - 1]);
        }
    }

    /** Null if no Action is enabled. */
    @Nullable
    Move<S> pick(Flow<S> flow) {
        // Asking every Action at every step would cost more than the step.
        long refused = 0;
        for (int tries = 0; tries < QUICK_TRIES && total > 0; tries++) {
            int ticket = flow.draw().below(total);
            int index = indexOf(ticket, guide[ticket >> coarseness]);
            if (isEnabled(index, flow, refused)) {
                return moves.get(index);
            }
            refused |= bitOf(index);
        }
        return anyEnabled(flow, refused);
    }

    private @Nullable Move<S> anyEnabled(Flow<S> flow, long refused) {
        List<Move<S>> enabled = new ArrayList<>();
        for (int index = 0; index < moves.size(); index++) {
            if (moves.get(index).weight() > 0 && isEnabled(index, flow, refused)) {
                enabled.add(moves.get(index));
            }
        }

        return enabled.isEmpty() ? null : flow.draw().oneOf(enabled);
    }

    private int indexOf(int ticket, int least) {
        int index = least;
        while (ticket >= ends[index]) {
            index++;
        }
        return index;
    }

    private boolean isEnabled(int index, Flow<S> flow, long refused) {
        return (refused & bitOf(index)) == 0 && moves.get(index).enabled().test(flow);
    }

    private static long bitOf(int index) {
        return index < Long.SIZE ? 1L << index : 0;
    }
}
