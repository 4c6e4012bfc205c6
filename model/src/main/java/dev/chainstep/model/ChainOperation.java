package dev.chainstep.model;

import static com.google.common.base.Preconditions.checkArgument;

/** What the simulated chain adds to every system's own operations. The engine answers these, never a model. */
public sealed interface ChainOperation extends Operation {
    /** The same as {@code instanceof}, which for an interface costs a search on JDK 17; the engine asks at every step. */
    static boolean is(Operation operation) {
        return operation instanceof Rollback || operation instanceof Restart;
    }

    /** A fork wins: the last {@code steps} steps of the current branch are undone, or all if there are fewer. */
    record Rollback(long steps) implements ChainOperation {
        public Rollback {
            checkArgument(steps >= 0, "steps must be 0 or more");
        }
    }

    /** The node dies and comes back from what it had stored. */
    record Restart() implements ChainOperation {}
}
