package dev.chainstep.properties;

/** What to do with the traces of a file. */
public enum FileJob {
    /** Judge recordings against the model and the requirements, with no SUT. */
    CHECK,
    /** Run their operations on the SUT, in lockstep. */
    REPLAY,
    /** Run their operations on the SUT, and compare with the recording instead of the model. */
    GOLDEN,
    /** Replay, and shrink each trace that fails. */
    SHRINK
}
