package dev.chainstep.properties.quorum.requirements;

import dev.chainstep.model.quorum.QuorumId;
import dev.chainstep.model.quorum.QuorumOperation.Departure;
import dev.chainstep.model.quorum.QuorumOperation.StakeUpdate;
import dev.chainstep.properties.invariant.Check;
import dev.chainstep.properties.invariant.Requirement;
import dev.chainstep.properties.invariant.Step;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Q12: what leaving does. One rule judges {@code deregister} and {@code eject}, so they have the same effect. */
final class DepartureRules {
    static final Requirement Q12 = Requirement.named(
                    "Q12",
                    "Leaving removes exactly those quorums, and takes the recorded stake and the key out of each.")
            .onAction(Departure.class, DepartureRules::departs)
            .onAction(StakeUpdate.class, (update, step, check) -> fallsShort(step, check));

    private DepartureRules() {}

    private static void departs(Departure departure, Step step, Check check) {
        if (!step.accepted()) {
            return;
        }
        Expectation expect = new Expectation(step, check);
        int operator = (int) departure.operator().value();
        expect.quorumsLose(operator, Readings.set(departure.quorums()));
        for (QuorumId quorum : departure.quorums()) {
            leave(expect, quorum.value(), List.of(operator));
            expect.totalMovesBy(
                    quorum.value(),
                    expect.before().stake(quorum.value(), operator).negate());
        }
    }

    /** An update moves the total for those who stay too, which Q14 adds up. */
    private static void fallsShort(Step step, Check check) {
        if (!step.accepted() || Refresh.of(step).all(membership -> !membership.ends())) {
            return;
        }
        Expectation expect = new Expectation(step, check);
        Map<Integer, BitSet> lost = new TreeMap<>();
        Refresh.of(step).byQuorum().forEach((quorum, memberships) -> {
            List<Integer> leavers = new ArrayList<>();
            for (Refresh.Membership membership : memberships) {
                if (membership.ends()) {
                    leavers.add(membership.operator());
                    lost.computeIfAbsent(membership.operator(), same -> new BitSet())
                            .set(quorum);
                }
            }
            leave(expect, quorum, leavers);
        });
        lost.forEach(expect::quorumsLose);
    }

    private static void leave(Expectation expect, long quorum, List<Integer> leavers) {
        List<Integer> members = new ArrayList<>(expect.before().members(quorum));
        for (int leaver : leavers) {
            if (members.contains(leaver)) {
                int last = members.remove(members.size() - 1);
                Collections.replaceAll(members, leaver, last);
            }
            expect.stakeIs(quorum, leaver, BigInteger.ZERO);
        }
        expect.membersAre(quorum, members);
        expect.apkMovesBy(quorum, List.of(), leavers);
    }
}
