package dev.chainstep.model;

/**
 * One thing that can be asked of a system: a record with no rules in it. {@code record VoteSip(SipId sip, Vote vote)}
 * is written {@code {"action":"voteSip","sip":1,"vote":"for"}}, and shrinks with no further code.
 *
 * <p>A component may be an {@code int}, {@code long}, {@code BigInteger}, {@code BigFraction}, {@code boolean},
 * {@code String}, enum, record, {@link Scalar}, {@link Value}, list, {@link IdMap} or vavr {@code Option}; or a sealed
 * interface of records, which is written as its kebab-case name with its fields beside it. An empty {@code Option} is
 * left out, and a {@code @Nullable} component is written as {@code null}. See also {@link Amount} and {@link Default}.
 *
 * <p>The constructor throws {@link IllegalArgumentException} for arguments out of range. Its message reaches the user
 * with the file and line, and the shrinker skips such values.
 */
public interface Operation {
    /** The name under {@code action} in a trace. */
    static String nameOf(Class<? extends Operation> type) {
        return Records.of(type).name();
    }
}
