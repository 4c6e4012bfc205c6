package dev.chainstep.model.quorum;

import dev.chainstep.model.PlainValues;
import dev.chainstep.model.Value;

/** The value of {@code operator/<o>/status}. */
public enum OperatorStatus {
    NEVER_REGISTERED,
    REGISTERED,
    DEREGISTERED;

    @SuppressWarnings("ImmutableEnumChecker") // Values are immutable.
    private final Value value = Value.of(PlainValues.nameOf(this));

    public Value value() {
        return value;
    }
}
