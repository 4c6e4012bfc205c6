package dev.chainstep.model;

import java.util.Collection;
import java.util.List;

/**
 * {@code ok}, or the kebab-case reason for a rejection. Two are equal if their names are.
 *
 * @param except for {@code rejected}, the reasons that it is known not to be
 */
public record Outcome(String name, List<String> except) {
    public static final Outcome OK = new Outcome("ok");

    /** Rejected for a reason that the SUT cannot tell, or that the model leaves open. It matches any reason. */
    public static final Outcome REJECTED = new Outcome("rejected");

    public Outcome(String name) {
        this(name, List.of());
    }

    /** Rejected by a SUT that cannot tell why, but that would have told any of these reasons. */
    public static Outcome rejectedExcept(Collection<Outcome> reasons) {
        return new Outcome(
                REJECTED.name, reasons.stream().map(Outcome::name).distinct().toList());
    }

    public boolean isOk() {
        return this == OK || name.equals(OK.name);
    }

    /** Whether a SUT that reports this outcome agrees with one who expects the other. */
    public boolean matches(Outcome expected) {
        return name.equals(expected.name)
                || (!isOk() && !expected.isOk() && (standsFor(expected) || expected.standsFor(this)));
    }

    private boolean standsFor(Outcome reason) {
        return equals(REJECTED) && !except.contains(reason.name);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Outcome that && name.equals(that.name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}
