package dev.chainstep.properties.quorum;

import dev.chainstep.model.Numeral;
import dev.chainstep.model.Value;
import dev.chainstep.model.quorum.OperatorStatus;
import dev.chainstep.model.quorum.Protocol;
import dev.chainstep.model.quorum.QuorumKeys;
import dev.chainstep.model.quorum.QuorumOperation.Deposit;
import dev.chainstep.model.quorum.QuorumOperation.RegisterWithChurn;
import dev.chainstep.model.quorum.QuorumOperation.StakeUpdate;
import dev.chainstep.model.quorum.Rejections;
import dev.chainstep.properties.invariant.Label;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.invariant.Transition;
import dev.chainstep.properties.quorum.requirements.Displacement;
import dev.chainstep.properties.quorum.requirements.Snapshot;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The corners of the quorum system that a good run reaches. */
final class QuorumLabels {
    private QuorumLabels() {}

    static Label[] all() {
        return new Label[] {
            churn("churn", (displaced, step) -> !displaced.isEmpty()),
            churn("churn-in-several-quorums", (displaced, step) -> displaced.size() > 1),
            churn(
                    "churn-of-several-targets",
                    (displaced, step) -> displaced.stream()
                                    .mapToInt(Displacement::target)
                                    .distinct()
                                    .count()
                            > 1),
            churn(
                    "churn-beside-room",
                    (displaced, step) -> !displaced.isEmpty()
                            && displaced.size()
                                    < ((RegisterWithChurn) step.operation())
                                            .quorums()
                                            .size()),
            churn(
                    "churn-while-leaving-is-paused",
                    (displaced, step) ->
                            !displaced.isEmpty() && Snapshot.before(step).isPaused(Protocol.PAUSE_DEREGISTRATION)),
            Label.onAction(
                    "churn-on-operator-threshold",
                    RegisterWithChurn.class,
                    (churn, step) -> step.outcome().equals(Rejections.NEWCOMER_TOO_SMALL)
                            && anyContest(churn, step, Contest::isOnOperatorThreshold)),
            Label.onAction(
                    "churn-on-total-threshold",
                    RegisterWithChurn.class,
                    (churn, step) -> step.outcome().equals(Rejections.TARGET_TOO_LARGE)
                            && anyContest(churn, step, Contest::isOnTotalThreshold)),
            Label.onTransition(
                    "192-quorums",
                    QuorumKeys.QUORUM_COUNT,
                    count -> Value.of(Protocol.MAX_QUORUMS).equals(count.to())),
            Label.onTransition(
                    "32-strategies",
                    QuorumKeys.STRATEGIES,
                    list -> sizeOf(list.to()) == Protocol.MAX_STRATEGIES_PER_QUORUM),
            Label.onTransition("no-strategies-left", QuorumKeys.STRATEGIES, list -> sizeOf(list.to()) == 0),
            Label.onTransition(
                    "stake-equals-minimum",
                    QuorumKeys.STAKE,
                    stake -> stake.to() != null
                            && stake.to()
                                    .equals(stake.step()
                                            .after(QuorumKeys.MINIMUM_STAKE.key(
                                                    stake.key().id(0))))),
            Label.onTransition(
                    "limit-below-count",
                    QuorumKeys.MAX_OPERATORS,
                    limit -> limit.to() != null
                            && limit.to().asLong()
                                    < Snapshot.after(limit.step())
                                            .operatorCount(limit.key().id(0))),
            Label.onTransition(
                    "update-removes",
                    QuorumKeys.QUORUMS,
                    quorums -> quorums.step().operation() instanceof StakeUpdate),
            Label.onTransition(
                    "return-after-leaving",
                    QuorumKeys.STATUS,
                    status -> OperatorStatus.DEREGISTERED.value().equals(status.from())),
            Label.onTransition(
                    "weight-overflows", QuorumKeys.WEIGHT, weight -> QuorumKeys.OVERFLOW.equals(weight.to())),
            Label.onTransition("weight-wraps", QuorumKeys.WEIGHT, QuorumLabels::fallsOnDeposit),
            Label.onTransition(
                    "several-changes-in-one-block", QuorumKeys.TOTAL_STAKE, QuorumLabels::changedEarlierInBlock),
            Label.onTransition(
                    "past-differs-from-present",
                    QuorumKeys.PAST_TOTAL_STAKE,
                    past -> past.to() != null
                            && !past.to()
                                    .equals(past.step()
                                            .after(QuorumKeys.TOTAL_STAKE.key(
                                                    past.key().id(0)))))
        };
    }

    private static Label churn(String name, BiPredicate<List<Displacement>, Step> reached) {
        return Label.onAction(
                name,
                RegisterWithChurn.class,
                (churn, step) ->
                        step.accepted() && reached.test(Displacement.allOf(churn, Snapshot.before(step)), step));
    }

    private static boolean anyContest(RegisterWithChurn churn, Step step, Predicate<Contest> condition) {
        return Contest.allOf(churn, step).stream().anyMatch(condition);
    }

    private static int sizeOf(@Nullable Value list) {
        return list == null ? -1 : list.asList().size();
    }

    private static boolean fallsOnDeposit(Transition weight) {
        return weight.step().operation() instanceof Deposit
                && weight.from() instanceof Numeral from
                && (weight.to() == null
                        || (weight.to() instanceof Numeral to
                                && to.asBigInteger().compareTo(from.asBigInteger()) < 0));
    }

    private static boolean changedEarlierInBlock(Transition total) {
        Transition earlier = total.previous();
        return earlier != null
                && earlier.from() != null
                && earlier.step().timeAfter() == total.step().timeAfter();
    }
}
