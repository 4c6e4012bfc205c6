package dev.chainstep.properties.quorum.requirements;

import com.google.common.collect.ImmutableSet;
import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.quorum.QuorumKeys;
import dev.chainstep.model.quorum.QuorumOperation;
import dev.chainstep.model.quorum.QuorumOperation.CreateQuorum;
import dev.chainstep.model.quorum.QuorumOperation.LookBack;
import dev.chainstep.model.quorum.QuorumOperation.MembershipChange;
import dev.chainstep.model.quorum.QuorumOperation.Pause;
import dev.chainstep.model.quorum.QuorumOperation.Reconfiguration;
import dev.chainstep.model.quorum.QuorumOperation.RegisterWithChurn;
import dev.chainstep.model.quorum.QuorumOperation.ShareChange;
import dev.chainstep.model.quorum.QuorumOperation.StakeUpdate;
import dev.chainstep.model.quorum.QuorumOperation.Tick;
import dev.chainstep.model.quorum.QuorumOperation.Unpause;
import dev.chainstep.model.quorum.QuorumOperation.UpdateOperatorsForQuorum;
import dev.chainstep.properties.invariant.Check;
import dev.chainstep.properties.invariant.Requirement;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.invariant.Transition;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Q8 and Q16: what an action must leave alone. */
final class ScopeRules {
    static final Requirement Q8 = Requirement.named(
                    "Q8",
                    "A rejected action changes nothing, and an accepted one changes no quorum or operator that it does not concern.")
            .onAction(QuorumOperation.class, ScopeRules::staysInScope);

    static final Requirement Q16 = Requirement.named(
                    "Q16", "Changing parameters, strategies or the pause flags changes no membership, stake or apk.")
            .onAction(Reconfiguration.class, (change, step, check) -> leavesMembersAlone(step, check))
            .onAction(Pause.class, (pause, step, check) -> leavesMembersAlone(step, check))
            .onAction(Unpause.class, (unpause, step, check) -> leavesMembersAlone(step, check));

    private static final ImmutableSet<KeyPattern> MEMBERSHIP = ImmutableSet.of(
            QuorumKeys.STATUS,
            QuorumKeys.QUORUMS,
            QuorumKeys.IN_AVS,
            QuorumKeys.OPERATORS,
            QuorumKeys.OPERATOR_COUNT,
            QuorumKeys.STAKE,
            QuorumKeys.TOTAL_STAKE,
            QuorumKeys.APK);
    private static final LongPredicate NONE = among(new BitSet());

    /** What an accepted action concerns. */
    private record Scope(
            @Nullable KeyPattern global, LongPredicate operators, LongPredicate quorums, boolean reweighsAll) {
        boolean covers(Key key) {
            return switch (Subject.of(key)) {
                case GLOBAL -> key.pattern() == global;
                case OPERATOR -> operators.test(key.id(0));
                case QUORUM -> quorums.test(key.id(0));
                case OPERATOR_IN_QUORUM -> quorums.test(key.id(0)) && (reweighsAll || operators.test(key.id(1)));
                case PAST, FOREIGN -> true;
            };
        }
    }

    private ScopeRules() {}

    /** Fails for the first change that the condition does not allow. */
    static void changesOnly(Step step, Predicate<Key> allowed, String complaint, Check check) {
        List<Transition> transitions = step.transitions();
        for (int i = 0; i < transitions.size(); i++) {
            if (!allowed.test(transitions.get(i).key())) {
                check.fail(complaint + " " + transitions.get(i) + ".");
                return;
            }
        }
        check.that(true, () -> complaint);
    }

    private static void staysInScope(QuorumOperation operation, Step step, Check check) {
        if (step.accepted()) {
            changesOnly(step, scopeOf(operation, step)::covers, "The action does not concern", check);
        } else {
            changesOnly(step, key -> Subject.of(key) == Subject.FOREIGN, "The action was rejected, yet changed", check);
        }
    }

    private static void leavesMembersAlone(Step step, Check check) {
        changesOnly(step, key -> !MEMBERSHIP.contains(key.pattern()), "A change of settings moved", check);
    }

    private static Scope scopeOf(QuorumOperation operation, Step step) {
        if (operation instanceof ShareChange change) {
            return new Scope(null, only(change.operator().value()), any -> true, false);
        } else if (operation instanceof MembershipChange change) {
            BitSet operators = Readings.set(List.of(change.operator()));
            if (change instanceof RegisterWithChurn churn) {
                Displacement.allOf(churn, Snapshot.before(step))
                        .forEach(displacement -> operators.set(displacement.target()));
            }
            return new Scope(null, among(operators), among(Readings.set(change.quorums())), false);
        } else if (operation instanceof StakeUpdate) {
            Refresh refresh = Refresh.of(step);
            BitSet quorums = operation instanceof UpdateOperatorsForQuorum sweep
                    ? Readings.set(sweep.quorums())
                    : refresh.quorums();
            return new Scope(null, among(refresh.operators()), among(quorums), false);
        } else if (operation instanceof CreateQuorum) {
            return new Scope(
                    QuorumKeys.QUORUM_COUNT, NONE, only(Snapshot.before(step).quorumCount()), true);
        } else if (operation instanceof Reconfiguration change) {
            return new Scope(null, NONE, only(change.quorum().value()), true);
        } else if (operation instanceof LookBack) {
            return new Scope(null, NONE, NONE, false);
        }
        return new Scope(operation instanceof Tick ? QuorumKeys.BLOCK : QuorumKeys.PAUSED, NONE, NONE, false);
    }

    private static LongPredicate only(long one) {
        return number -> number == one;
    }

    private static LongPredicate among(BitSet numbers) {
        return number -> number < numbers.length() && numbers.get((int) number);
    }
}
