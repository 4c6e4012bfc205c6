package dev.chainstep.evm.internal.vm;

/** The sets of rules that the machine knows, oldest first. */
public enum Fork {
    CANCUN,
    PRAGUE,
    OSAKA;

    public boolean isAtLeast(Fork other) {
        return compareTo(other) >= 0;
    }
}
