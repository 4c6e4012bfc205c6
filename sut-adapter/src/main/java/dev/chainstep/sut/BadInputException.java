package dev.chainstep.sut;

/** Bad usage or unreadable input. The message names the place and the cause, and needs no stack trace. Exit 2. */
public final class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BadInputException(String message) {
        super(message);
    }

    public BadInputException(String message, Throwable cause) {
        super(message, cause);
    }
}
