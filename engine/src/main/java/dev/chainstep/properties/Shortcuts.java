package dev.chainstep.properties;

import dev.chainstep.model.Operation;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Simpler traces that only a system can think of, such as a config that starts where a prefix of the trace ends. The
 * shrinker tries them in order, keeps the first that is simpler and fails alike, and asks again. So they may be guesses.
 */
public interface Shortcuts<C extends Record> {
    record Trace<C>(C config, List<Operation> operations) {}

    /**
     * Another config, and what takes the place of each of the system's own operations.
     *
     * @param keys for a change that moves the failure to other keys, what becomes of each key pattern
     */
    record Rewrite<C>(C config, Function<Operation, List<Operation>> replacement, Map<String, String> keys) {
        public Rewrite(C config, Function<Operation, List<Operation>> replacement) {
            this(config, replacement, Map.of());
        }
    }

    /**
     * Takes the failing trace without its chain actions and the steps that they undid. A candidate that throws
     * {@link IllegalArgumentException}, as an invalid config does, is skipped.
     */
    default List<Supplier<Trace<C>>> from(Trace<C> failing) {
        return List.of();
    }

    /** Like {@link #from}, for changes to each operation on its own. Chain actions stay, and ticks may be chosen anew. */
    default List<Supplier<Rewrite<C>>> rewritesOf(Trace<C> failing) {
        return List.of();
    }
}
