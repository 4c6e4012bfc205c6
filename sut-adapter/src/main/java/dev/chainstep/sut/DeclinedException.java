package dev.chainstep.sut;

/** Thrown by {@link Sut#start} for a config that the SUT cannot take. */
public final class DeclinedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public DeclinedException(String why) {
        super(why);
    }
}
