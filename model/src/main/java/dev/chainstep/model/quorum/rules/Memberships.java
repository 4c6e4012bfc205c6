package dev.chainstep.model.quorum.rules;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import com.google.common.collect.Iterables;
import dev.chainstep.model.Id;
import dev.chainstep.model.quorum.OperatorId;
import dev.chainstep.model.quorum.QuorumId;
import dev.chainstep.model.quorum.QuorumOperation.Registration;
import dev.chainstep.model.quorum.Reasons;
import dev.chainstep.model.quorum.Signature;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.List;

/** The steps that registrations, departures and updates share. */
final class Memberships {
    private static final Comparator<Id> BY_NUMBER = Comparator.comparingLong(Id::value);

    private Memberships() {}

    static Attempt checkList(QuorumState state, List<QuorumId> quorums) {
        return Attempt.from(state)
                .rejectIf(!Comparators.isInStrictOrder(quorums, BY_NUMBER), Reasons.QUORUMS_NOT_ASCENDING)
                .rejectIf(!Iterables.all(quorums, state::exists), Reasons.UNKNOWN_QUORUM);
    }

    static Attempt enter(QuorumState state, Registration registration) {
        OperatorId id = registration.operator();
        Operator operator = state.operator(id);
        List<QuorumId> quorums = registration.quorums();
        Signature signature = operator.isRegistered() ? Signature.VALID : registration.signature();
        return checkList(state, quorums)
                .rejectIf(quorums.isEmpty(), Reasons.NO_QUORUMS)
                .rejectIf(Iterables.any(quorums, operator.quorums()::contains), Reasons.ALREADY_IN_QUORUM)
                .rejectIf(signature == Signature.EXPIRED, Reasons.SIGNATURE_EXPIRED)
                .rejectIf(signature == Signature.FORGED, Reasons.BAD_SIGNATURE)
                .inTurn(quorums, (current, quorum) -> join(current, id, quorum));
    }

    static Attempt leave(QuorumState state, OperatorId id, List<QuorumId> quorums) {
        Operator operator = state.operator(id);
        return Attempt.from(state)
                .rejectIf(!operator.isRegistered(), Reasons.NOT_REGISTERED)
                .then(current -> checkList(current, quorums))
                .rejectIf(quorums.isEmpty(), Reasons.NO_QUORUMS)
                .rejectIf(!Iterables.all(quorums, operator.quorums()::contains), Reasons.NOT_IN_QUORUM)
                .inTurn(quorums, (current, quorum) -> remove(current, id, quorum));
    }

    static Attempt refresh(QuorumState state, OperatorId operator, QuorumId id) {
        Quorum quorum = state.quorum(id);
        BigInteger weight = quorum.weighing().weightOf(operator);
        if (Arithmetic.overflows(weight)) {
            return Attempt.rejected(state, Reasons.OVERFLOW);
        } else if (quorum.isTooLow(weight)) {
            return remove(state, operator, id);
        } else if (weight.equals(quorum.roster().stakeOf(operator))) {
            return Attempt.from(state);
        }
        return record(state, id, quorum.roster().withStake(operator, weight));
    }

    private static Attempt join(QuorumState state, OperatorId id, QuorumId joined) {
        Operator operator = state.operator(id);
        Quorum quorum = state.quorum(joined);
        BigInteger weight = quorum.weighing().weightOf(id);
        if (Arithmetic.overflows(weight)) {
            return Attempt.rejected(state, Reasons.OVERFLOW);
        } else if (quorum.isTooLow(weight)) {
            return Attempt.rejected(state, Reasons.BELOW_MINIMUM_STAKE);
        }
        Roster roster = quorum.roster().with(id, requireNonNull(operator.key())).withStake(id, weight);
        return record(state.with(id, operator.withQuorums(operator.quorums().with(joined))), joined, roster);
    }

    private static Attempt remove(QuorumState state, OperatorId id, QuorumId left) {
        Operator operator = state.operator(id);
        Roster roster = state.quorum(left).roster().without(id, requireNonNull(operator.key()));
        return record(state.with(id, operator.withQuorums(operator.quorums().without(left))), left, roster);
    }

    private static Attempt record(QuorumState state, QuorumId id, Roster roster) {
        return Attempt.from(state.with(id, state.quorum(id).with(roster)))
                .rejectIf(Arithmetic.overflows(roster.total()), Reasons.OVERFLOW);
    }
}
