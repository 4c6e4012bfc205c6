package dev.chainstep.properties.quorum.requirements;

import com.google.common.collect.Iterables;
import dev.chainstep.model.quorum.OperatorId;
import dev.chainstep.model.quorum.QuorumKeys;
import dev.chainstep.model.quorum.QuorumOperation.UpdateOperators;
import dev.chainstep.model.quorum.QuorumOperation.UpdateOperatorsForQuorum;
import dev.chainstep.properties.invariant.Branch.Memo;
import dev.chainstep.properties.invariant.Step;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The memberships that an accepted update covers, as they stood before it.
 *
 * @param byQuorum in each quorum, in the order in which the update reaches them
 */
record Refresh(Step step, SortedMap<Integer, List<Membership>> byQuorum, BitSet operators) {
    /** Four requirements read it, so the latest is kept. */
    private static final Memo<AtomicReference<@Nullable Refresh>> LATEST = new Memo<>(AtomicReference::new);

    record Membership(int operator, BigInteger stake, BigInteger weight, boolean ends) {
        BigInteger newStake() {
            return ends ? BigInteger.ZERO : weight;
        }
    }

    static Refresh of(Step step) {
        AtomicReference<@Nullable Refresh> latest = step.branch().memo(LATEST);
        Refresh refresh = latest.get();
        if (refresh == null || refresh.step != step) {
            refresh = new Refresh(step, new TreeMap<>(), new BitSet());
            refresh.collect(Snapshot.before(step));
            latest.set(refresh);
        }
        return refresh;
    }

    BitSet quorums() {
        BitSet quorums = new BitSet();
        byQuorum.keySet().forEach(quorums::set);
        return quorums;
    }

    boolean all(Predicate<Membership> condition) {
        for (List<Membership> memberships : byQuorum.values()) {
            if (!Iterables.all(memberships, condition::test)) {
                return false;
            }
        }
        return true;
    }

    private void collect(Snapshot before) {
        if (step.operation() instanceof UpdateOperators update) {
            for (OperatorId id : update.operators()) {
                int operator = (int) id.value();
                if (!operators.get(operator)) {
                    Readings.forEach(before.quorums(operator), quorum -> add(before, quorum, operator));
                }
            }
        } else if (step.operation() instanceof UpdateOperatorsForQuorum sweep) {
            // A sweep vouches for every member, whatever list it was given.
            Readings.forEach(
                    Readings.set(sweep.quorums()),
                    quorum -> Readings.forEach(
                            Readings.set(Readings.numbers(before.required(QuorumKeys.OPERATORS.key(quorum)))),
                            operator -> add(before, quorum, operator)));
        }
    }

    private void add(Snapshot before, int quorum, int operator) {
        BigInteger weight = before.weight(quorum, operator);
        boolean ends = weight.compareTo(before.minimumStake(quorum)) < 0;
        byQuorum.computeIfAbsent(quorum, same -> new ArrayList<>())
                .add(new Membership(operator, before.stake(quorum, operator), weight, ends));
        operators.set(operator);
    }
}
