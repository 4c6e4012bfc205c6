package dev.chainstep.properties.quorum.requirements;

import dev.chainstep.model.quorum.CurvePoint;
import dev.chainstep.properties.invariant.Check;
import dev.chainstep.properties.invariant.Step;
import java.math.BigInteger;
import java.util.BitSet;
import java.util.List;

/** Compares what a step made of an operator or a quorum with what a rule expects. */
record Expectation(Snapshot before, Snapshot after, Check check) {
    Expectation(Step step, Check check) {
        this(Snapshot.before(step), Snapshot.after(step), check);
    }

    void quorumsGain(long operator, BitSet gained) {
        BitSet expected = before.quorums(operator);
        check.that(
                !expected.intersects(gained),
                () -> "Operator " + operator + " joined " + gained + ", but was already in " + before.quorums(operator)
                        + ".");
        expected.or(gained);
        quorumsAre(operator, expected);
    }

    void quorumsLose(long operator, BitSet lost) {
        BitSet expected = before.quorums(operator);
        int remaining = expected.cardinality() - lost.cardinality();
        expected.andNot(lost);
        check.that(
                expected.cardinality() == remaining,
                () -> "Operator " + operator + " was taken out of quorums " + lost + ", but was only in "
                        + before.quorums(operator) + ".");
        quorumsAre(operator, expected);
    }

    void membersAre(long quorum, List<Integer> expected) {
        List<Integer> members = after.members(quorum);
        long count = after.operatorCount(quorum);
        check.that(
                members.equals(expected) && count == expected.size(),
                () -> "Quorum " + quorum + " should have the members " + expected + ", but has " + members
                        + " and counts " + count + ".");
    }

    void stakeIs(long quorum, long operator, BigInteger expected) {
        BigInteger stake = after.stake(quorum, operator);
        check.that(
                stake.equals(expected),
                () -> "Operator " + operator + " should have stake " + expected + " in quorum " + quorum + ", but has "
                        + stake + ".");
    }

    void totalMovesBy(long quorum, BigInteger difference) {
        BigInteger expected = before.totalStake(quorum).add(difference);
        BigInteger total = after.totalStake(quorum);
        check.that(
                total.equals(expected),
                () -> "The total stake of quorum " + quorum + " should be " + expected + ", but is " + total + ".");
    }

    void apkMovesBy(long quorum, List<Integer> joined, List<Integer> left) {
        CurvePoint expected = before.apk(quorum);
        for (int operator : joined) {
            expected = expected.plus(after.publicKey(operator));
        }
        for (int operator : left) {
            expected = expected.minus(before.publicKey(operator));
        }
        check.that(
                expected.equals(after.apk(quorum)),
                () -> "The apk of quorum " + quorum + " should have gained the keys of " + joined
                        + " and lost those of " + left + ".");
    }

    private void quorumsAre(long operator, BitSet expected) {
        BitSet quorums = after.quorums(operator);
        check.that(
                quorums.equals(expected),
                () -> "Operator " + operator + " should be in quorums " + expected + ", but is in " + quorums + ".");
    }
}
