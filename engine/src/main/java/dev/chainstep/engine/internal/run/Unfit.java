package dev.chainstep.engine.internal.run;

/** An operation that is given, not generated, cannot be sent: it is malformed, too deep a fork, or not the SUT's. */
final class Unfit extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Whether the trace is at fault rather than the SUT's abilities. */
    final boolean malformed;

    Unfit(String why, boolean malformed) {
        super(why, null, false, false);
        this.malformed = malformed;
    }
}
