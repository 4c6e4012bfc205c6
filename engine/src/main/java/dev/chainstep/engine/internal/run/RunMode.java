package dev.chainstep.engine.internal.run;

/**
 * How one trace is run.
 *
 * @param given whether its operations are given, so that one that cannot be sent is {@link Unfit} instead of left out
 * @param wholeEveryStep whether a SUT that reports changes is also asked for its whole observation at every step
 * @param wholeAtEnd the same, at the end of the trace
 * @param told whether it goes into the verbose log
 * @param shallowForksOnly whether a fork deeper than the window is unfit
 * @param batch how many steps a SUT that takes batches is given at once
 */
public record RunMode(
        boolean given, boolean wholeEveryStep, boolean wholeAtEnd, boolean told, boolean shallowForksOnly, int batch) {
    private static final int LARGEST_BATCH = 200;

    public static final RunMode BY_HAND = new RunMode(false, true, false, true, false, 0);

    static final RunMode REPLAY = new RunMode(true, true, false, true, false, 0);
    static final RunMode RECORDING = new RunMode(true, false, false, true, false, 0);

    static RunMode rerun(boolean wholeEveryStep, boolean shallowForksOnly) {
        return new RunMode(true, wholeEveryStep, false, false, shallowForksOnly, 0);
    }

    /** Steps past a failure are wasted, so batches grow with the traces that have passed. */
    static RunMode search(long trace) {
        return new RunMode(false, false, true, true, false, (int) Math.min(LARGEST_BATCH / 8, trace) * 8);
    }
}
