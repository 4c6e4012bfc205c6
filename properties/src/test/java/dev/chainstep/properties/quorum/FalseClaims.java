package dev.chainstep.properties.quorum;

import dev.chainstep.model.Value;
import dev.chainstep.model.quorum.OperatorStatus;
import dev.chainstep.model.quorum.Protocol;
import dev.chainstep.model.quorum.QuorumKeys;
import dev.chainstep.model.quorum.QuorumOperation.Deposit;
import dev.chainstep.model.quorum.QuorumOperation.RegisterWithChurn;
import dev.chainstep.model.quorum.Rejections;
import dev.chainstep.properties.invariant.Check;
import dev.chainstep.properties.invariant.Requirement;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.invariant.Transition;
import dev.chainstep.properties.quorum.requirements.Snapshot;
import java.util.List;
import java.util.stream.LongStream;

/** Claims about quorums that are tempting but false. */
final class FalseClaims {
    static final Requirement COUNT_WITHIN_LIMIT = Requirement.named(
                    "count-within-limit", "No quorum has more members than its limit.")
            .onTransition(QuorumKeys.MAX_OPERATORS, (limit, check) -> {
                long quorum = limit.key().id(0);
                Snapshot after = Snapshot.after(limit.step());
                check.that(
                        after.operatorCount(quorum) <= after.maxOperators(quorum),
                        () -> "Quorum " + quorum + " is over its limit.");
            });

    static final List<Requirement> ALL = List.of(
            COUNT_WITHIN_LIMIT,
            ofMembers(
                    "stake-meets-minimum",
                    "A member's stake is at least the minimum.",
                    (after, quorum, member) -> after.stake(quorum, member).compareTo(after.minimumStake(quorum)) >= 0),
            ofMembers(
                    "stake-is-weight",
                    "A member's stake is its weight.",
                    (after, quorum, member) -> after.weightOverflows(quorum, member)
                            || after.stake(quorum, member).equals(after.weight(quorum, member))),
            Requirement.named("deposit-never-lowers", "A deposit never lowers a weight.")
                    .onAction(Deposit.class, FalseClaims::lowersNoWeight),
            Requirement.named("empty-hash-is-zero", "An empty quorum's apkHash is zero.")
                    .onTransition(QuorumKeys.PAST_APK_HASH, (hash, check) -> {
                        boolean empty = Value.list()
                                .equals(hash.step()
                                        .after(QuorumKeys.PAST_OPERATORS.key(
                                                hash.key().id(0))));
                        check.that(!empty || QuorumKeys.ZERO_APK_HASH.equals(hash.to()), hash::toString);
                    }),
            Requirement.named("large-newcomer-gets-in", "A large enough newcomer can always churn in.")
                    .onAction(RegisterWithChurn.class, (churn, step, check) -> {
                        List<Contest> contests = Contest.allOf(churn, step);
                        if (churn.quorums().size() == 1
                                && contests.size() == 1
                                && contests.get(0)
                                                .weight()
                                                .compareTo(contests.get(0).toBeat())
                                        > 0) {
                            check.that(!step.outcome().equals(Rejections.OVERFLOW), contests::toString);
                        }
                    }),
            Requirement.named("smallest-is-removed", "Churn removes the smallest member.")
                    .onAction(RegisterWithChurn.class, FalseClaims::removesSmallest),
            Requirement.named("nobody-leaves-in-pause", "Nobody leaves while flag 2 is set.")
                    .onTransition(
                            QuorumKeys.STATUS,
                            (status, check) -> check.that(
                                    !OperatorStatus.DEREGISTERED.value().equals(status.to())
                                            || !Snapshot.before(status.step()).isPaused(Protocol.PAUSE_DEREGISTRATION),
                                    status::toString)));

    private interface OfMember {
        boolean holds(Snapshot after, long quorum, int member);
    }

    private FalseClaims() {}

    private static Requirement ofMembers(String id, String statement, OfMember claim) {
        return Requirement.named(id, statement).always((step, check) -> {
            Snapshot after = Snapshot.after(step);
            LongStream.range(0, after.quorumCount())
                    .forEach(quorum -> after.members(quorum)
                            .forEach(member -> check.that(
                                    claim.holds(after, quorum, member),
                                    () -> "Not so for operator " + member + " in quorum " + quorum + ".")));
        });
    }

    private static void lowersNoWeight(Deposit deposit, Step step, Check check) {
        long operator = deposit.operator().value();
        Snapshot before = Snapshot.before(step);
        Snapshot after = Snapshot.after(step);
        for (Transition weight : step.transitions(QuorumKeys.WEIGHT)) {
            long quorum = weight.key().id(0);
            if (!before.weightOverflows(quorum, operator) && !after.weightOverflows(quorum, operator)) {
                check.that(
                        after.weight(quorum, operator).compareTo(before.weight(quorum, operator)) >= 0,
                        weight::toString);
            }
        }
    }

    private static void removesSmallest(RegisterWithChurn churn, Step step, Check check) {
        Snapshot before = Snapshot.before(step);
        for (Contest contest : step.accepted() ? Contest.allOf(churn, step) : List.<Contest>of()) {
            check.that(
                    before.members(contest.quorum()).stream()
                            .allMatch(member ->
                                    before.stake(contest.quorum(), member).compareTo(contest.stake()) >= 0),
                    contest::toString);
        }
    }
}
