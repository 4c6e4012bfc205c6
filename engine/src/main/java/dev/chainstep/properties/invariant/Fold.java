package dev.chainstep.properties.invariant;

import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * What requirements remember of the current branch, such as the ballots cast so far. Keep it in a constant and read it
 * with {@link Step#before(Fold)} and {@link Step#after(Fold)}: it is then worked out once a step, however many read it.
 * The memory must be immutable, so that a rollback can restore it.
 *
 * @param start the memory at the genesis
 */
public record Fold<M>(Function<Step, M> start, BiFunction<M, Step, M> next) {
    public static <M> Fold<M> from(M empty, BiFunction<M, Step, M> next) {
        return new Fold<>(genesis -> empty, next);
    }
}
