package dev.chainstep.properties.report;

import dev.chainstep.model.Value;
import org.jspecify.annotations.Nullable;

/**
 * One thing on which the SUT and what was expected of it disagree. Null is absence.
 *
 * @param subject a key, {@code outcome} or {@code result}
 * @param kind what stays the same while a failure shrinks: the key's pattern, or the action and the two outcomes
 */
public record Difference(
        String subject,
        String kind,
        @Nullable Value expected,
        @Nullable Value actual) {
    /** Whether it is in the observation, rather than in a step's outcome or result. */
    public boolean isOfKey() {
        return !(subject.equals("outcome") || subject.equals("result")) || kind.equals(subject);
    }
}
