package dev.chainstep.properties.quorum.requirements;

import dev.chainstep.model.Key;
import dev.chainstep.model.Value;
import dev.chainstep.model.quorum.CurvePoint;
import dev.chainstep.model.quorum.QuorumKeys;
import dev.chainstep.properties.invariant.Check;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.invariant.Transition;
import java.util.BitSet;

/** Q3, and its part of Q7: an aggregate key is the sum of the members' public keys. */
final class AggregateKeyRules {
    private AggregateKeyRules() {}

    static Standing addPresentTo(Standing invariant) {
        return invariant
                .whereChanged(AggregateKeyRules::quorumChanged, QuorumKeys.OPERATORS, QuorumKeys.APK)
                .whereChanged(AggregateKeyRules::publicKeyChanged, QuorumKeys.PUBKEY);
    }

    static Standing addPastTo(Standing invariant) {
        return invariant.whereChanged(
                AggregateKeyRules::pastChanged, QuorumKeys.PAST_OPERATORS, QuorumKeys.PAST_APK_HASH);
    }

    /** The key was right before, so it is enough to follow those who joined or left. */
    private static void quorumChanged(Transition transition, Check check) {
        Step step = transition.step();
        long quorum = transition.key().id(0);
        Key membersKey = QuorumKeys.OPERATORS.key(quorum);
        if (transition.key().pattern() == QuorumKeys.APK && step.changed(membersKey)) {
            return;
        }
        Snapshot after = Snapshot.after(step);
        Value old = step.before(QuorumKeys.APK.key(quorum));
        CurvePoint sum = old == null ? CurvePoint.INFINITY : CurvePoint.of(old);
        BitSet were = Readings.set(Readings.numbers(step.before(membersKey)));
        for (int member : Readings.numbers(step.after(membersKey))) {
            sum = were.get(member) ? sum : sum.plus(after.publicKey(member));
            were.clear(member);
        }
        for (int left = were.nextSetBit(0); left >= 0; left = were.nextSetBit(left + 1)) {
            sum = sum.minus(Snapshot.before(step).publicKey(left));
        }
        apkIs(sum, after, quorum, check);
    }

    private static void publicKeyChanged(Transition transition, Check check) {
        if (transition.from() != null) {
            Snapshot after = Snapshot.after(transition.step());
            Readings.forEach(
                    after.quorums(transition.key().id(0)),
                    quorum ->
                            apkIs(sum(after, after.required(QuorumKeys.OPERATORS.key(quorum))), after, quorum, check));
        }
    }

    private static void pastChanged(Transition transition, Check check) {
        long quorum = transition.key().id(0);
        Snapshot after = Snapshot.after(transition.step());
        Key key = QuorumKeys.PAST_APK_HASH.key(quorum);
        Value hash = after.get(key);
        Value members = after.get(QuorumKeys.PAST_OPERATORS.key(quorum));
        if (hash == null || members == null) {
            check.that(
                    hash == members, () -> "Only one of " + key + " and the past members of that quorum is present.");
        } else if (!hash.equals(QuorumKeys.ZERO_APK_HASH) || !members.asList().isEmpty()) {
            // Q3 has already added up the present members.
            CurvePoint sum = members.equals(after.get(QuorumKeys.OPERATORS.key(quorum)))
                    ? after.apk(quorum)
                    : sum(after, members);
            check.that(
                    hash.equals(sum.shortHash()),
                    () -> key + " is " + hash + ", but the keys of " + members + " add up to one whose hash is "
                            + sum.shortHash() + ".");
        }
    }

    private static CurvePoint sum(Snapshot snapshot, Value members) {
        CurvePoint sum = CurvePoint.INFINITY;
        for (int member : Readings.numbers(members)) {
            sum = sum.plus(snapshot.publicKey(member));
        }
        return sum;
    }

    private static void apkIs(CurvePoint sum, Snapshot after, long quorum, Check check) {
        check.that(
                sum.value().equals(after.get(QuorumKeys.APK.key(quorum))),
                () -> "The apk of quorum " + quorum + " is not the sum of the keys of its members, "
                        + after.members(quorum) + ".");
    }
}
