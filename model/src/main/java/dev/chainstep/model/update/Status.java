package dev.chainstep.model.update;

import com.google.common.base.Enums;
import dev.chainstep.model.Value;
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

    /** By the hash of their values, in a table so large that no two collide. Requirements ask a dozen times a step. */
    private static final @Nullable Status[] BY_HASH = tableOfAtLeast(1);

    private static final Status[] STABLY = Stream.of(values())
            .map(status ->
                    Enums.getIfPresent(Status.class, "STABLY_" + status.name()).or(status))
            .toArray(Status[]::new);

    @SuppressWarnings("ImmutableEnumChecker") // Values are immutable.
    private final Value value = Value.from(this);

    /** The status that a value spells, or null if it is absent or spells none. */
    public static @Nullable Status of(@Nullable Value value) {
        if (!(value instanceof Value.Text text)) {
            return null;
        }
        Status found = BY_HASH[(text.hashCode() >>> 1) % BY_HASH.length];
        return found != null && text.equals(found.value) ? found : null;
    }

    private static @Nullable Status[] tableOfAtLeast(int size) {
        @Nullable Status[] table = new Status[size];
        for (Status status : values()) {
            int place = (status.value.hashCode() >>> 1) % size;
            if (table[place] != null) {
                return tableOfAtLeast(size + 1);
            }
            table[place] = status;
        }
        return table;
    }

    public Value value() {
        return value;
    }

    /** The same status with the prefix {@code stably-}, or this one if there is no such status. */
    public Status stably() {
        return STABLY[ordinal()];
    }
}
