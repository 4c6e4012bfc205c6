package dev.chainstep.model.update;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.chainstep.model.Value;
import org.jspecify.annotations.Nullable;

/** What a commit's or a proposal's key can show. */
public enum Status {
    SUBMITTED,
    STABLY_SUBMITTED,
    REVEALED,
    STABLY_REVEALED,
    APPROVED,
    STABLY_APPROVED,
    REJECTED,
    STABLY_REJECTED,
    NO_QUORUM,
    STABLY_NO_QUORUM,
    EXPIRED,
    STABLY_EXPIRED,
    APPLIED,
    QUEUED,
    BEING_ENDORSED,
    SCHEDULED,
    ACTIVATED,
    CANCELED,
    UNSUPPORTED,
    ACTIVATION_EXPIRED;

    private static final ImmutableList<Status> ALL = ImmutableList.copyOf(values());
    private static final ImmutableList<Value> SHOWN = ImmutableList.copyOf(Lists.transform(ALL, Value::from));
    private static final ImmutableMap<Value, Status> BY_VALUE = Maps.uniqueIndex(ALL, Status::value);

    /** The status that a value spells, or null if it is absent or spells none. */
    public static @Nullable Status of(@Nullable Value value) {
        return BY_VALUE.get(value);
    }

    public Value value() {
        return SHOWN.get(ordinal());
    }

    /** The same status with the prefix {@code stably-}, or this one if there is no such status. */
    public Status stably() {
        return switch (this) {
            case SUBMITTED -> STABLY_SUBMITTED;
            case REVEALED -> STABLY_REVEALED;
            case APPROVED -> STABLY_APPROVED;
            case REJECTED -> STABLY_REJECTED;
            case NO_QUORUM -> STABLY_NO_QUORUM;
            case EXPIRED -> STABLY_EXPIRED;
            default -> this;
        };
    }
}
