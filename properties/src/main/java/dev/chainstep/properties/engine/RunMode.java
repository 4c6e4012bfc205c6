package dev.chainstep.properties.engine;

/**
 * How one trace is run.
 *
 * @param given whether its operations are given, so that one that cannot be sent is {@link Unfit} instead of left out
 * @param wholeEveryStep whether a SUT that reports changes is also asked for its whole observation at every step
 * @param wholeAtEnd the same, at the end of the trace
 * @param told whether it goes into the verbose log
 * @param shallowForksOnly whether a fork deeper than the window is unfit
 */
public record RunMode(
        boolean given, boolean wholeEveryStep, boolean wholeAtEnd, boolean told, boolean shallowForksOnly) {
    public static final RunMode BY_HAND = new RunMode(false, true, false, true, false);

    static final RunMode SEARCH = new RunMode(false, false, true, true, false);
    static final RunMode REPLAY = new RunMode(true, true, false, true, false);
    static final RunMode RECORDING = new RunMode(true, false, false, true, false);

    static RunMode rerun(boolean wholeEveryStep, boolean shallowForksOnly) {
        return new RunMode(true, wholeEveryStep, false, false, shallowForksOnly);
    }
}
