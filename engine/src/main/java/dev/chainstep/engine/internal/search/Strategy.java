package dev.chainstep.engine.internal.search;

import dev.chainstep.engine.internal.run.Execution;
import dev.chainstep.engine.internal.run.LockstepRun;
import dev.chainstep.engine.internal.run.Session;
import dev.chainstep.properties.Blueprint;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.sut.BadInputException;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;

/** Where a search gets its traces. A seed must decide them, on any number of threads. */
interface Strategy<C extends Record, S> {
    /** Gives each session of one search its strategy. */
    static <C extends Record, S> Function<Session<C, S>, Strategy<C, S>> of(Blueprint<C, S> suite, RunOptions options) {
        RandomWalk<C, S> walk = new RandomWalk<>(suite, options.longestTrace());
        if (isPlain(options)) {
            if (options.corpus().isPresent()) {
                throw new BadInputException("a corpus is for the guided search, which --explore 0 switches off");
            }
            return session -> walk;
        }
        if (Tours.areFor(suite, options)) {
            Tours<C, S> tours = new Tours<>(suite, options, walk);
            return session -> tours;
        }
        GuidedSearch<C, S> guided = new GuidedSearch<>(suite, options, walk);
        return guided::on;
    }

    static boolean isPlain(RunOptions options) {
        return options.explore().equals(OptionalInt.of(0));
    }

    /** A config, and what drives the trace that starts from it. */
    record Plan<C extends Record, S>(C config, Consumer<LockstepRun<C, S>> script) {}

    /** @param attempt how many configs the SUT has declined for this trace */
    Plan<C, S> plan(long seed, long number, int attempt);

    /** Is shown each trace once it has run. */
    default void learn(Execution<C> execution) {}
}
