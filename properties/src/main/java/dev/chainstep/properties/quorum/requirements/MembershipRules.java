package dev.chainstep.properties.quorum.requirements;

import dev.chainstep.model.Key;
import dev.chainstep.model.Value;
import dev.chainstep.model.quorum.QuorumKeys;
import dev.chainstep.properties.invariant.Check;
import dev.chainstep.properties.invariant.Transition;
import java.util.BitSet;
import java.util.Collections;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Q1, and its part of Q7: the two sides of membership agree. */
record MembershipRules(Tense tense) {
    Standing addTo(Standing invariant) {
        return invariant
                .whereChanged(this::membersChanged, tense.members())
                .whereChanged(this::quorumsChanged, tense.quorums());
    }

    static void countIsLength(Transition transition, Check check) {
        long quorum = transition.key().id(0);
        Snapshot after = Snapshot.after(transition.step());
        long count = after.operatorCount(quorum);
        Value members = after.required(QuorumKeys.OPERATORS.key(quorum));
        check.that(
                count == members.asList().size(),
                () -> "Quorum " + quorum + " counts " + count + " operators, but lists " + members + ".");
    }

    private void membersChanged(Transition transition, Check check) {
        int[] members = Readings.numbers(transition.to());
        BitSet listed = Readings.set(members);
        check.that(
                listed.cardinality() == members.length,
                () -> transition.key() + " has a repeat: " + transition.to() + ".");
        long quorum = transition.key().id(0);
        Readings.forEach(Readings.movers(transition), operator -> {
            Key other = tense.quorums().key(operator);
            agree(
                    transition,
                    other,
                    listed.get(operator) == holdsAscending(transition.step().after(other), quorum),
                    check);
        });
    }

    private void quorumsChanged(Transition transition, Check check) {
        int[] quorums = Readings.numbers(transition.to());
        for (int i = 1; i < quorums.length; i++) {
            if (quorums[i - 1] >= quorums[i]) {
                check.fail(transition.key() + " does not ascend: " + transition.to() + ".");
            }
        }
        BitSet held = Readings.set(quorums);
        Value operator = Value.of(transition.key().id(0));
        Readings.forEach(Readings.movers(transition), quorum -> {
            Key other = tense.members().key(quorum);
            Value members = transition.step().after(other);
            agree(
                    transition,
                    other,
                    held.get(quorum) == (members != null && members.asList().contains(operator)),
                    check);
        });
    }

    private static boolean holdsAscending(@Nullable Value list, long number) {
        return list != null
                && Collections.binarySearch(
                                list.asList(),
                                Value.of(number),
                                (left, right) -> Long.compare(left.asLong(), right.asLong()))
                        >= 0;
    }

    private static void agree(Transition transition, Key other, boolean agreed, Check check) {
        check.that(
                agreed,
                () -> transition.key() + " is " + transition.to() + ", but " + other + " is "
                        + Objects.toString(transition.step().after(other), "absent") + ".");
    }
}
