package dev.chainstep.model;

/** {@code ok}, or the kebab-case reason for a rejection. */
public record Outcome(String name) {
    public static final Outcome OK = new Outcome("ok");

    /** Rejected for a reason that the SUT cannot tell, or that the model leaves open. It matches any reason. */
    public static final Outcome REJECTED = new Outcome("rejected");

    public boolean isOk() {
        return this == OK || name.equals(OK.name);
    }

    /** Whether a SUT that reports this outcome agrees with one who expects the other. */
    public boolean matches(Outcome expected) {
        return name.equals(expected.name)
                || (!isOk() && !expected.isOk() && (equals(REJECTED) || expected.equals(REJECTED)));
    }

    @Override
    public String toString() {
        return name;
    }
}
