package dev.chainstep.sut;

/** The SUT died, hung or reported an error in a step. Unlike other exceptions, it is shown by its message alone. */
public final class SutFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Shrinking keeps the kind, so that a hang does not turn into a crash. */
    public enum Kind {
        ERROR,
        DIED,
        HUNG
    }

    private final Kind kind;

    public SutFailure(Kind kind, String how) {
        super(how);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }
}
