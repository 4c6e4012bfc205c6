package dev.chainstep.properties.quorum.requirements;

import dev.chainstep.model.Key;
import dev.chainstep.model.quorum.QuorumKeys;
import dev.chainstep.model.quorum.QuorumOperation.StakeUpdate;
import dev.chainstep.properties.invariant.Check;
import dev.chainstep.properties.invariant.Requirement;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.invariant.Transition;
import java.math.BigInteger;
import java.util.BitSet;
import java.util.List;

/** Q14 and Q15: what an update of stakes does. */
final class UpdateRules {
    static final Requirement Q14 = Requirement.named(
                    "Q14",
                    "An update changes no weight, and each membership that it covers ends below the minimum or gets its weight as stake.")
            .onAction(StakeUpdate.class, (update, step, check) -> catchesUp(step, check));

    static final Requirement Q15 = Requirement.named(
                    "Q15", "An update of stakes that are already right changes nothing but updatedAt.")
            .onAction(StakeUpdate.class, (update, step, check) -> isIdempotent(step, check));

    private UpdateRules() {}

    private static void catchesUp(Step step, Check check) {
        if (!step.accepted()) {
            return;
        }
        Expectation expect = new Expectation(step, check);
        Refresh refresh = Refresh.of(step);
        ScopeRules.changesOnly(step, key -> key.pattern() != QuorumKeys.WEIGHT, "An update moved", check);
        refresh.byQuorum().forEach((quorum, memberships) -> {
            BigInteger difference = BigInteger.ZERO;
            for (Refresh.Membership membership : memberships) {
                expect.stakeIs(quorum, membership.operator(), membership.newStake());
                difference = difference.add(membership.newStake()).subtract(membership.stake());
            }
            expect.totalMovesBy(quorum, difference);
        });
        for (Transition members : step.transitions(QuorumKeys.OPERATORS)) {
            BitSet moved = Readings.movers(members);
            long quorum = members.key().id(0);
            refresh.byQuorum()
                    .getOrDefault((int) quorum, List.of())
                    .forEach(membership ->
                            moved.set(membership.operator(), moved.get(membership.operator()) && !membership.ends()));
            check.that(
                    moved.isEmpty(),
                    () -> "The update had no cause to move operators " + moved + ", yet " + members + ".");
        }
        if (refresh.all(membership -> !membership.ends())) {
            ScopeRules.changesOnly(
                    step,
                    key -> key.pattern() == QuorumKeys.STAKE
                            || key.pattern() == QuorumKeys.TOTAL_STAKE
                            || isStampOrNotPresent(key),
                    "No membership ended, yet the update moved",
                    check);
        }
    }

    private static void isIdempotent(Step step, Check check) {
        if (step.accepted()
                && Refresh.of(step)
                        .all(membership ->
                                !membership.ends() && membership.stake().equals(membership.weight()))) {
            ScopeRules.changesOnly(
                    step,
                    key -> key.pattern() == QuorumKeys.UPDATED_AT || Subject.of(key) == Subject.FOREIGN,
                    "Every stake was up to date, yet the update moved",
                    check);
        }
    }

    private static boolean isStampOrNotPresent(Key key) {
        return key.pattern() == QuorumKeys.UPDATED_AT || !Subject.isPresent(key);
    }
}
