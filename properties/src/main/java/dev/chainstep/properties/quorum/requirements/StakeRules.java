package dev.chainstep.properties.quorum.requirements;

import dev.chainstep.model.Key;
import dev.chainstep.model.Value;
import dev.chainstep.properties.invariant.Check;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.invariant.Transition;
import java.math.BigInteger;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Q2, and its part of Q7: totals are sums of the members' stakes. */
record StakeRules(Tense tense) {
    Standing addTo(Standing invariant) {
        return invariant
                .atEveryStep(this::totalsMoveWithStakes)
                .whereChanged(this::stakeChanged, tense.stake())
                .whereChanged(this::membersChanged, tense.members());
    }

    /** Adding up changes, not stakes, keeps the cost apart from the size of the quorum. */
    private void totalsMoveWithStakes(Step step, Check check) {
        List<Transition> stakes = step.transitions(tense.stake());
        List<Transition> totals = step.transitions(tense.total());
        if (stakes.isEmpty() && totals.isEmpty()) {
            return;
        }
        Map<Long, BigInteger> excess = new LinkedHashMap<>();
        totals.forEach(total -> excess.put(total.key().id(0), growth(total)));
        stakes.forEach(stake -> excess.merge(stake.key().id(0), growth(stake).negate(), BigInteger::add));
        excess.forEach((quorum, difference) -> check.that(difference.signum() == 0, () -> {
            Key key = tense.total().key(quorum);
            BigInteger total = Readings.amount(step.after(key));
            return key + " is " + total + ", but the stakes add up to " + total.subtract(difference) + ".";
        }));
    }

    private void stakeChanged(Transition transition, Check check) {
        onlyMembersHaveStake(
                transition.step(), transition.key().id(0), transition.key().id(1), check);
    }

    private void membersChanged(Transition transition, Check check) {
        BitSet left = Readings.set(Readings.numbers(transition.from()));
        left.andNot(Readings.set(Readings.numbers(transition.to())));
        Readings.forEach(
                left,
                operator ->
                        onlyMembersHaveStake(transition.step(), transition.key().id(0), operator, check));
    }

    private void onlyMembersHaveStake(Step step, long quorum, long operator, Check check) {
        Key key = tense.stake().key(quorum, operator);
        BigInteger stake = Readings.amount(step.after(key));
        check.that(
                stake.signum() == 0
                        || Snapshot.after(step)
                                .required(tense.members().key(quorum))
                                .asList()
                                .contains(Value.of(operator)),
                () -> key + " is " + stake + ", but operator " + operator + " is no member.");
    }

    private static BigInteger growth(Transition transition) {
        return Readings.amount(transition.to()).subtract(Readings.amount(transition.from()));
    }
}
