package dev.chainstep.engine.internal.search;

import dev.chainstep.engine.internal.run.Execution;
import dev.chainstep.engine.internal.run.LockstepRun;
import java.util.function.Consumer;

/** Where a search gets its traces. A seed must decide them, on any number of threads. */
interface Strategy<C extends Record, S> {
    /** A config, and what drives the trace that starts from it. */
    record Plan<C extends Record, S>(C config, Consumer<LockstepRun<C, S>> script) {}

    /** @param attempt how many configs the SUT has declined for this trace */
    Plan<C, S> plan(long seed, long number, int attempt);

    /** Is shown each trace once it has run. */
    default void learn(Execution<C> execution) {}
}
