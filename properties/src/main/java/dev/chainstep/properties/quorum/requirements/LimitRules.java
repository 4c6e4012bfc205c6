package dev.chainstep.properties.quorum.requirements;

import com.google.common.collect.Sets;
import dev.chainstep.model.Key;
import dev.chainstep.model.Value;
import dev.chainstep.model.quorum.Protocol;
import dev.chainstep.model.quorum.QuorumKeys;
import dev.chainstep.properties.invariant.Check;
import dev.chainstep.properties.invariant.Requirement;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.invariant.Transition;
import java.math.BigInteger;
import java.util.List;
import java.util.Set;

/** Q6 and Q17: sizes stay within their limits. */
final class LimitRules {
    static final Requirement Q6 = Standing.named(
                    "Q6",
                    "There are at most 192 quorums, each with at most 32 different strategies, and none was updated in the future.")
            .whereChanged(
                    (count, check) -> check.that(
                            Readings.amount(count.to()).compareTo(BigInteger.valueOf(Protocol.MAX_QUORUMS)) <= 0,
                            () -> "There are " + count.to() + " quorums."),
                    QuorumKeys.QUORUM_COUNT)
            .whereChanged(LimitRules::strategiesAreFewAndDifferent, QuorumKeys.STRATEGIES)
            .whereChanged((stamp, check) -> isNotInFuture(stamp.step(), stamp.key(), check), QuorumKeys.UPDATED_AT)
            .whereChanged(LimitRules::blockChanged, QuorumKeys.BLOCK)
            .requirement();

    static final Requirement Q17 = Requirement.named("Q17", "A member count never grows to more than maxOperators.")
            .onTransition(QuorumKeys.OPERATOR_COUNT, LimitRules::growsWithinLimit);

    private LimitRules() {}

    private static void strategiesAreFewAndDifferent(Transition transition, Check check) {
        List<Value> entries =
                Snapshot.after(transition.step()).required(transition.key()).asList();
        Set<Value> different = Sets.newHashSetWithExpectedSize(entries.size());
        entries.forEach(entry -> different.add(entry.field("strategy")));
        check.that(
                entries.size() <= Protocol.MAX_STRATEGIES_PER_QUORUM && different.size() == entries.size(),
                () -> transition.key() + " has " + entries.size() + " entries for " + different.size()
                        + " strategies.");
    }

    private static void blockChanged(Transition block, Check check) {
        if (Readings.amount(block.to()).compareTo(Readings.amount(block.from())) < 0) {
            block.step()
                    .after(QuorumKeys.UPDATED_AT)
                    .keySet()
                    .forEach(stamp -> isNotInFuture(block.step(), stamp, check));
        }
    }

    private static void isNotInFuture(Step step, Key stamp, Check check) {
        BigInteger updatedAt = Readings.amount(step.after(stamp));
        BigInteger block = Readings.amount(step.after(QuorumKeys.BLOCK.key()));
        check.that(updatedAt.compareTo(block) <= 0, () -> stamp + " is " + updatedAt + " in block " + block + ".");
    }

    private static void growsWithinLimit(Transition transition, Check check) {
        BigInteger count = Readings.amount(transition.to());
        if (count.compareTo(Readings.amount(transition.from())) > 0) {
            long quorum = transition.key().id(0);
            long limit = Snapshot.after(transition.step()).maxOperators(quorum);
            check.that(
                    count.compareTo(BigInteger.valueOf(limit)) <= 0,
                    () -> "Quorum " + quorum + " grew to " + count + " members; its limit is " + limit + ".");
        }
    }
}
