package dev.chainstep.evm.internal.vm;

/** An exceptional halt, on its way out of a frame. */
public final class Halt extends RuntimeException {
    private static final long serialVersionUID = 1;

    public final Status status;

    public Halt(Status status) {
        super(status.name(), null, false, false);
        this.status = status;
    }
}
