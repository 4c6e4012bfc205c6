package dev.chainstep.model.update;

import com.google.common.base.Enums;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.chainstep.model.Value;
import java.util.List;
import java.util.stream.Stream;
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

    private static final ImmutableMap<Value, Status> BY_VALUE = Maps.uniqueIndex(List.of(values()), Status::value);

    private static final Status[] STABLY = Stream.of(values())
            .map(status ->
                    Enums.getIfPresent(Status.class, "STABLY_" + status.name()).or(status))
            .toArray(Status[]::new);

    @SuppressWarnings("ImmutableEnumChecker") // Values are immutable.
    private final Value value = Value.from(this);

    /** The status that a value spells, or null if it is absent or spells none. */
    public static @Nullable Status of(@Nullable Value value) {
        return BY_VALUE.get(value);
    }

    public Value value() {
        return value;
    }

    /** The same status with the prefix {@code stably-}, or this one if there is no such status. */
    public Status stably() {
        return STABLY[ordinal()];
    }
}
