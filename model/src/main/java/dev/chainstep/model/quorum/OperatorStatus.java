package dev.chainstep.model.quorum;

import dev.chainstep.model.Value;
import dev.chainstep.model.internal.Records;

/** The value of {@code operator/<o>/status}. */
public enum OperatorStatus {
    NEVER_REGISTERED,
    REGISTERED,
    DEREGISTERED;

    @SuppressWarnings("ImmutableEnumChecker") // Values are immutable.
    private final Value value = Value.of(Records.nameOf(this));

    public Value value() {
        return value;
    }
}
