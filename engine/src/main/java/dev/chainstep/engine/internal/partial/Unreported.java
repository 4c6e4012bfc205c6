package dev.chainstep.engine.internal.partial;

/** A requirement read a key that the SUT does not report, and so can say nothing about this step. */
public final class Unreported extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Unreported(Object keys) {
        super("the SUT does not report " + keys, null, false, false);
    }
}
