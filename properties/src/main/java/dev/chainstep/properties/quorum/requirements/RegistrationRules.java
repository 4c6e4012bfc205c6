package dev.chainstep.properties.quorum.requirements;

import com.google.common.collect.Iterables;
import dev.chainstep.model.quorum.QuorumId;
import dev.chainstep.model.quorum.QuorumOperation.Register;
import dev.chainstep.model.quorum.QuorumOperation.RegisterWithChurn;
import dev.chainstep.model.quorum.QuorumOperation.Registration;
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

/** Q10 and Q11: what an accepted registration does. */
final class RegistrationRules {
    static final Requirement Q10 = Requirement.named(
                    "Q10",
                    "Registration adds exactly the named quorums, with the weight as stake; where nobody is displaced, the newcomer comes last.")
            .onAction(Registration.class, RegistrationRules::joins);

    static final Requirement Q11 = Requirement.named(
                    "Q11", "Churn puts the newcomer in its target's place, and the target loses exactly those quorums.")
            .onAction(RegisterWithChurn.class, RegistrationRules::displaces);

    private RegistrationRules() {}

    private static void joins(Registration registration, Step step, Check check) {
        if (!step.accepted()) {
            return;
        }
        Expectation expect = new Expectation(step, check);
        int newcomer = (int) registration.operator().value();
        expect.quorumsGain(newcomer, Readings.set(registration.quorums()));
        for (QuorumId id : registration.quorums()) {
            long quorum = id.value();
            BigInteger weight = expect.after().weight(quorum, newcomer);
            BigInteger minimum = expect.after().minimumStake(quorum);
            expect.stakeIs(quorum, newcomer, weight);
            check.that(
                    weight.compareTo(minimum) >= 0,
                    () -> "Operator " + newcomer + " joined quorum " + quorum + " with " + weight + "; the minimum is "
                            + minimum + ".");
            if (registration instanceof Register || !expect.before().isFull(quorum)) {
                List<Integer> members = new ArrayList<>(expect.before().members(quorum));
                members.add(newcomer);
                expect.membersAre(quorum, members);
                expect.totalMovesBy(quorum, weight);
                expect.apkMovesBy(quorum, List.of(newcomer), List.of());
            }
        }
    }

    private static void displaces(RegisterWithChurn churn, Step step, Check check) {
        if (!step.accepted()) {
            return;
        }
        Expectation expect = new Expectation(step, check);
        int newcomer = (int) churn.operator().value();
        Map<Integer, BitSet> lost = new TreeMap<>();
        List<Displacement> displacements = Displacement.allOf(churn, expect.before());
        for (Displacement displacement : displacements) {
            int quorum = displacement.quorum();
            int target = displacement.target();
            List<Integer> members = new ArrayList<>(expect.before().members(quorum));
            check.that(
                    Collections.replaceAll(members, target, newcomer),
                    () -> "Operator " + target + " was the target in quorum " + quorum + ", but no member of it.");
            expect.membersAre(quorum, members);
            expect.stakeIs(quorum, target, BigInteger.ZERO);
            expect.totalMovesBy(
                    quorum,
                    expect.after()
                            .stake(quorum, newcomer)
                            .subtract(expect.before().stake(quorum, target)));
            expect.apkMovesBy(quorum, List.of(newcomer), List.of(target));
            lost.computeIfAbsent(target, same -> new BitSet()).set(quorum);
        }
        lost.forEach(expect::quorumsLose);
        if (Iterables.size(
                        Iterables.filter(churn.quorums(), id -> expect.before().isFull(id.value())))
                > displacements.size()) {
            check.fail("Operator " + newcomer + " churned into a full quorum for which it named no target.");
        }
    }
}
