package dev.chainstep.properties.quorum;

import dev.chainstep.model.quorum.QuorumOperation.RegisterWithChurn;
import dev.chainstep.model.quorum.rules.Arithmetic;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.quorum.requirements.Displacement;
import dev.chainstep.properties.quorum.requirements.Snapshot;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * The figures that decide one displacement, as the SUT showed them before the call.
 *
 * @param toBeat the newcomer's weight must be above this
 * @param safeFrom the target's stake must be below this
 */
record Contest(
        int quorum,
        long newcomer,
        int target,
        BigInteger weight,
        BigInteger stake,
        BigInteger toBeat,
        BigInteger safeFrom) {
    /** One for each full quorum of the call, unless the newcomer's weight there overflows. */
    static List<Contest> allOf(RegisterWithChurn churn, Step step) {
        Snapshot before = Snapshot.before(step);
        long newcomer = churn.operator().value();
        List<Contest> contests = new ArrayList<>();
        for (Displacement displacement : Displacement.allOf(churn, before)) {
            int quorum = displacement.quorum();
            if (!before.weightOverflows(quorum, newcomer)) {
                BigInteger weight = before.weight(quorum, newcomer);
                BigInteger stake = before.stake(quorum, displacement.target());
                contests.add(new Contest(
                        quorum,
                        newcomer,
                        displacement.target(),
                        weight,
                        stake,
                        Arithmetic.bips(stake, (int) before.kickBipsOfOperatorStake(quorum)),
                        Arithmetic.bips(
                                before.totalStake(quorum).add(weight), (int) before.kickBipsOfTotalStake(quorum))));
            }
        }
        return contests;
    }

    boolean isOnOperatorThreshold() {
        return weight.equals(toBeat);
    }

    boolean isOnTotalThreshold() {
        return stake.equals(safeFrom);
    }

    @Override
    public String toString() {
        return "Quorum " + quorum + " was full. Newcomer " + newcomer + " weighs " + weight + " and needs more than "
                + threshold(toBeat) + "; target " + target + " has stake " + stake + " and must have less than "
                + threshold(safeFrom) + ".";
    }

    private static String threshold(BigInteger amount) {
        return Arithmetic.overflows(amount) ? "a threshold that overflows" : amount.toString();
    }
}
