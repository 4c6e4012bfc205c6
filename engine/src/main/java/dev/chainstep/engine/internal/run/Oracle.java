package dev.chainstep.engine.internal.run;

import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.invariant.Step;

/** One judge of a trace. A {@link Run} asks each of its oracles about each step, and fails at the first objection. */
interface Oracle {
    default void start(Step genesis, Objections found) {}

    /** The step is the tip of its branch. A rollback has not undone anything yet. */
    void step(Step step, Objections found);

    /** Compares whole observations, after a step to which nobody objected. It takes time for every key. */
    default void whole(Step tip, Objections found) {}

    /** Adds how often it had something to judge, once the trace is over. */
    default void count(Branch branch, TraceNotes notes) {}
}
