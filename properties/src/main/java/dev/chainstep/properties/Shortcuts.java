package dev.chainstep.properties;

import dev.chainstep.model.Operation;
import java.util.List;
import java.util.function.Supplier;

/**
 * Simpler traces that only a system can think of, such as a config that starts where a prefix of the trace ends. The
 * shrinker tries them in order, keeps the first that is simpler and fails alike, and asks again. So they may be guesses.
 */
@FunctionalInterface
public interface Shortcuts<C extends Record> {
    record Trace<C>(C config, List<Operation> operations) {}

    /**
     * Takes the failing trace without its chain actions and the steps that they undid. A candidate that throws
     * {@link IllegalArgumentException}, as an invalid config does, is skipped.
     */
    List<Supplier<Trace<C>>> from(Trace<C> failing);
}
