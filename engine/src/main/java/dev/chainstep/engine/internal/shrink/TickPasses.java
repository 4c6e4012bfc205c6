package dev.chainstep.engine.internal.shrink;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.Operation;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Passes that make fewer ticks of the same time. */
final class TickPasses<C extends Record> {
    private final Attempts<C, ?> attempts;

    TickPasses(Attempts<C, ?> attempts) {
        this.attempts = attempts;
    }

    /** Ticks that follow one another. */
    void mergeNeighbours() {
        Supplier<List<Integer>> followers = () -> followers(attempts.operations());
        Chunks.remove(
                () -> followers.get().size(),
                1,
                (from, to) -> attempts.withOperations(() ->
                        merged(attempts.operations(), Set.copyOf(followers.get().subList(from, to)))));
    }

    /** The positions of the ticks that come right after another. */
    private static List<Integer> followers(List<Operation> operations) {
        return Edits.where(operations, ClockOperation.class::isInstance).stream()
                .filter(i -> i > 0 && operations.get(i - 1) instanceof ClockOperation)
                .toList();
    }

    /** Adds each of these followers to the tick before it. */
    private static List<Operation> merged(List<Operation> operations, Set<Integer> followers) {
        return Edits.rewrite(operations, i -> {
            int end = i + 1;
            while (followers.contains(end)) {
                end++;
            }
            return followers.contains(i)
                    ? List.of()
                    : List.of(
                            end == i + 1 ? operations.get(i) : lasting(operations.get(i), operations.subList(i, end)));
        });
    }

    /** Gives a tick's time to the tick before or after it, so that the steps between them move. */
    void mergeAcrossSteps() {
        for (int n = ticks().size() - 1; n > 0; n = Math.min(n, ticks().size()) - 1) {
            int earlier = ticks().get(n - 1);
            int later = ticks().get(n);
            if (!move(later, earlier)) {
                move(earlier, later);
            }
        }
    }

    @CanIgnoreReturnValue
    private boolean move(int from, int to) {
        List<Operation> operations = attempts.operations();
        return attempts.withOperations(() -> Edits.rewrite(
                operations,
                i -> i == from
                        ? List.of()
                        : List.of(
                                i == to
                                        ? lasting(operations.get(to), List.of(operations.get(from), operations.get(to)))
                                        : operations.get(i))));
    }

    private static Operation lasting(Operation tick, List<Operation> parts) {
        return ((ClockOperation) tick).withElapsed(Simplicity.slots(parts));
    }

    private List<Integer> ticks() {
        return Edits.where(attempts.operations(), ClockOperation.class::isInstance);
    }
}
