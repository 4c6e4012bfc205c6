package dev.chainstep.engine.internal.run;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Sets;
import java.util.Map;
import java.util.Set;

/**
 * What sessions learnt of their SUT.
 *
 * @param comparedWith what every step was compared with, such as {@code model}; empty if nothing
 * @param properties what the oracles could judge, each with its statement
 * @param actions those that it could be sent
 * @param gaps what went unchecked, a sentence each
 * @param mistyped key patterns that a requirement names, and that can match no key, a sentence each
 */
public record Account(
        String sut,
        String comparedWith,
        Map<String, String> properties,
        Set<String> actions,
        Set<String> gaps,
        Set<String> mistyped) {
    public static final Account NONE = new Account("", "", Map.of(), Set.of(), Set.of(), Set.of());

    public Account plus(Account other) {
        return new Account(
                sut.isEmpty() ? other.sut : sut,
                comparedWith.isEmpty() ? other.comparedWith : comparedWith,
                ImmutableMap.<String, String>builder()
                        .putAll(properties)
                        .putAll(other.properties)
                        .buildKeepingLast(),
                Sets.union(actions, other.actions).immutableCopy(),
                Sets.union(gaps, other.gaps).immutableCopy(),
                Sets.union(mistyped, other.mistyped).immutableCopy());
    }
}
