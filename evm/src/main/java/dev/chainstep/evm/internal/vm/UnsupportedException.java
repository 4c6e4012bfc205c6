package dev.chainstep.evm.internal.vm;

/** A transaction needs something that this machine lacks, so it has no result. The state is as it was before. */
public final class UnsupportedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public UnsupportedException(String what) {
        super(what);
    }
}
