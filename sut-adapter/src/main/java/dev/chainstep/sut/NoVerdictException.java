package dev.chainstep.sut;

/** The run proves nothing either way: the SUT could not start or broke the protocol, or nothing was checked. Exit 3. */
public final class NoVerdictException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public NoVerdictException(String why) {
        super(why);
    }

    public NoVerdictException(String why, Throwable cause) {
        super(why, cause);
    }
}
