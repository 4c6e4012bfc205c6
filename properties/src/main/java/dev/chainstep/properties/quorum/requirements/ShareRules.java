package dev.chainstep.properties.quorum.requirements;

import dev.chainstep.model.Key;
import dev.chainstep.model.quorum.Protocol;
import dev.chainstep.model.quorum.QuorumKeys;
import dev.chainstep.model.quorum.QuorumOperation.Deposit;
import dev.chainstep.model.quorum.QuorumOperation.ShareChange;
import dev.chainstep.properties.invariant.Check;
import dev.chainstep.properties.invariant.Requirement;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.invariant.Transition;
import java.math.BigInteger;

/** Q13: what a deposit or a withdrawal does. */
final class ShareRules {
    static final Requirement Q13 = Requirement.named(
                    "Q13",
                    "A deposit or withdrawal moves one balance by its amount, and that operator's weights the same way, and nothing else.")
            .onAction(ShareChange.class, ShareRules::movesOneBalance);

    private ShareRules() {}

    private static void movesOneBalance(ShareChange change, Step step, Check check) {
        if (!step.accepted()) {
            return;
        }
        Key balance = QuorumKeys.SHARES.key(change.operator(), change.strategy());
        long operator = change.operator().value();
        ScopeRules.changesOnly(
                step,
                key -> key.pattern() == QuorumKeys.WEIGHT
                        ? key.id(1) == operator
                        : key.equals(balance) || Subject.of(key) == Subject.FOREIGN,
                "A change of shares moved",
                check);
        BigInteger before = Readings.amount(step.before(balance));
        BigInteger after = Readings.amount(step.after(balance));
        int direction = change instanceof Deposit ? 1 : -1;
        BigInteger expected = direction > 0 ? before.add(change.shares()) : before.subtract(change.shares());
        check.that(after.equals(expected), () -> balance + " should be " + expected + ", but is " + after + ".");
        for (Transition weight : step.transitions(QuorumKeys.WEIGHT)) {
            if (!QuorumKeys.OVERFLOW.equals(weight.from())
                    && !QuorumKeys.OVERFLOW.equals(weight.to())
                    && Readings.amount(weight.to()).compareTo(Readings.amount(weight.from())) == -direction) {
                BigInteger multiplier = Snapshot.after(step)
                        .multiplier(weight.key().id(0), change.strategy().value());
                boolean wraps = before.max(after)
                                .multiply(multiplier)
                                .divide(Protocol.UNIT_MULTIPLIER)
                                .bitLength()
                        > Protocol.STAKE_BITS;
                check.that(
                        wraps,
                        () -> "The balance went from " + before + " to " + after + ", and with no wrap " + weight
                                + ".");
            }
        }
    }
}
