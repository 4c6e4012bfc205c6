package dev.chainstep.model;

import dev.chainstep.model.internal.Records;

/**
 * One thing that can be asked of a system: a record with no rules in it. {@code record VoteSip(SipId sip, Vote vote)}
 * is written {@code {"action":"voteSip","sip":1,"vote":"for"}}, and shrinks with no further code.
 *
 * <p>A component may be a primitive, a number, a string, {@link Bytes}, an enum, a record, a sealed type, an array, a
 * collection or an option; docs/types.md lists them all. For another class, see {@link Scalar#map}. See also {@link
 * Amount}, {@link Default} and {@link Range}.
 *
 * <p>The constructor throws {@link IllegalArgumentException} for arguments out of range. Its message reaches the user
 * with the file and line, and the shrinker skips such values.
 */
public interface Operation {
    /** The name under {@code action} in a trace. */
    static String nameOf(Class<? extends Operation> type) {
        return Records.of(type).name();
    }

    static String nameOf(Operation operation) {
        return operation instanceof Named named ? named.action() : nameOf(operation.getClass());
    }

    /** An operation whose class stands for many actions, such as a call of any function of a contract. */
    interface Named extends Operation {
        String action();
    }
}
