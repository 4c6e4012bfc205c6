package dev.chainstep.properties.quorum.requirements;

import dev.chainstep.model.IdMap;
import dev.chainstep.model.Key;
import dev.chainstep.model.Value;
import dev.chainstep.properties.invariant.Check;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.invariant.Transition;
import dev.chainstep.sut.Support;
import java.math.BigInteger;
import java.util.BitSet;
import java.util.List;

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
        IdMap<BigInteger> excess = IdMap.empty();
        List<Transition> transitions = step.transitions();
        for (int i = 0; i < transitions.size(); i++) {
            Key key = transitions.get(i).key();
            if (key.pattern() == tense.total() || key.pattern() == tense.stake()) {
                BigInteger growth = growth(transitions.get(i));
                BigInteger sum = excess.getOrElse(key.id(0), BigInteger.ZERO);
                excess = excess.put(key.id(0), key.pattern() == tense.total() ? sum.add(growth) : sum.subtract(growth));
            }
        }
        if (!excess.isEmpty()) {
            excess.forEach(quorum -> totalIsSum(step, quorum.id(), quorum.value(), check));
        }
    }

    private void totalIsSum(Step step, long quorum, BigInteger excess, Check check) {
        Support support = step.branch().support();
        if (!support.reportsAll(tense.total()) || !support.reportsAll(tense.stake())) {
            check.unchecked();
            return;
        }
        check.that(excess.signum() == 0, () -> {
            Key key = tense.total().key(quorum);
            BigInteger total = Readings.amount(step.after(key));
            return key + " is " + total + ", but the stakes add up to " + total.subtract(excess) + ".";
        });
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
