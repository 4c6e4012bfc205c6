package dev.chainstep.sut.unit;

import com.google.common.collect.ImmutableList;

/** All that survives a crash of a unit. No commit spans two stores. */
@FunctionalInterface
public interface Stores {
    String STATE = "state";
    String ARCHIVE = "archive";

    /** The stores of a unit that declares no others. */
    ImmutableList<String> STANDARD = ImmutableList.of(STATE, ARCHIVE);

    Store named(String name);

    default Store state() {
        return named(STATE);
    }

    default Store archive() {
        return named(ARCHIVE);
    }
}
