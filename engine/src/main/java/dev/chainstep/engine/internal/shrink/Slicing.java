package dev.chainstep.engine.internal.shrink;

import dev.chainstep.engine.internal.run.Forecast;
import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Cuts a long trace down with the model alone, so that a slow SUT sees few replays, and short ones. Most failures need
 * only their last few steps and what leads up to those; the model can tell what that is.
 */
final class Slicing<C extends Record> {
    private static final int SHORTEST_WORTH_SLICING = 16;
    private static final int TAIL_GROWTH = 3;

    private final Attempts<C, ?> attempts;

    Slicing(Attempts<C, ?> attempts) {
        this.attempts = attempts;
    }

    /** Tries ever longer tails. */
    void keepWhatTheEndNeeds() {
        if (!attempts.isPredictable() || attempts.operations().size() < SHORTEST_WORTH_SLICING) {
            return;
        }
        List<Operation> all = attempts.operations();
        Forecast whole = attempts.forecast(attempts.best().withOperations(all));
        for (int tail = 1; tail < all.size() / 2; tail *= TAIL_GROWTH) {
            List<Operation> slice = slice(all, tail, whole);
            if (attempts.withOperations(() -> withTicksMerged(slice))) {
                return;
            }
        }
    }

    /** Ticks all stay, so that the other steps keep their slots. */
    private List<Operation> slice(List<Operation> all, int tail, Forecast whole) {
        List<Operation> kept = new ArrayList<>(all);
        Supplier<List<Integer>> droppable = () ->
                Edits.where(kept.subList(0, kept.size() - tail), operation -> !(operation instanceof ClockOperation));
        Chunks.remove(() -> droppable.get().size(), 1, (from, to) -> {
            Set<Integer> dropped = Set.copyOf(droppable.get().subList(from, to));
            List<Operation> fewer = Edits.keep(kept, i -> !dropped.contains(i));
            Forecast forecast = attempts.forecast(attempts.best().withOperations(fewer));
            boolean alike = last(fewer, tail).equals(last(all, tail))
                    && forecast.endsLike(whole)
                    && last(forecast.outcomes(), tail).equals(last(whole.outcomes(), tail));
            if (alike) {
                kept.clear();
                kept.addAll(fewer);
            }
            return alike;
        });
        return kept;
    }

    /** The last step stays as it is, since a longer tick may hide what it shows. */
    private static List<Operation> withTicksMerged(List<Operation> operations) {
        return TickPasses.merged(
                operations, Set.copyOf(TickPasses.followers(operations.subList(0, operations.size() - 1))));
    }

    private static <T> List<T> last(List<T> items, int count) {
        return items.subList(Math.max(0, items.size() - count), items.size());
    }
}
