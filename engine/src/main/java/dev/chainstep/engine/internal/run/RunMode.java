package dev.chainstep.engine.internal.run;

import dev.chainstep.properties.invariant.SecondRun;
import java.util.function.Predicate;

/**
 * How one trace is run.
 *
 * @param batch how many steps a SUT that takes batches is given at once
 * @param secondRuns which of the suite's are checked if the trace passes
 */
public record RunMode(Source source, Scrutiny scrutiny, int batch, Predicate<SecondRun> secondRuns) {
    /** Of a given trace, with every check. */
    public static final RunMode REPLAY = new RunMode(Source.FILE, Scrutiny.WHOLE_ALWAYS, 1, property -> true);

    /** Where the operations come from. */
    public enum Source {
        /** One that cannot be sent is left out. From any other source it makes the trace unfit, except that a rerun leaves out what the model refuses. */
        GENERATED,
        FILE,
        RERUN,
        /** A rerun that may have no fork deeper than the window. */
        SHALLOW_RERUN
    }

    /** When whole observations are compared, besides each step's changes. */
    public enum Scrutiny {
        CHANGES,
        WHOLE_AT_END,
        /** At each of the first steps, and then ever more seldom, so that a long trace takes no quadratic time. */
        WHOLE_OFTEN,
        WHOLE_ALWAYS;

        private static final int FIRST_STEPS = 256;

        boolean comparesWholeAt(int step) {
            return this == WHOLE_ALWAYS
                    || (this == WHOLE_OFTEN && step % Math.max(1, 2 * Integer.highestOneBit(step) / FIRST_STEPS) == 0);
        }
    }

    public static RunMode of(Source source, Scrutiny scrutiny) {
        return new RunMode(source, scrutiny, 1, property -> false);
    }

    /** Whether it goes into the verbose log. */
    boolean isTold() {
        return (source == Source.GENERATED || source == Source.FILE) && Storyteller.isListenedTo();
    }
}
