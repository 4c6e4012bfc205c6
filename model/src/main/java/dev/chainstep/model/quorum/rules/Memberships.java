package dev.chainstep.model.quorum.rules;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import com.google.common.collect.Iterables;
import dev.chainstep.model.Id;
import dev.chainstep.model.quorum.OperatorId;
import dev.chainstep.model.quorum.QuorumId;
import dev.chainstep.model.quorum.QuorumOperation.Registration;
import dev.chainstep.model.quorum.Rejections;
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
                .rejectIf(!Comparators.isInStrictOrder(quorums, BY_NUMBER), Rejections.QUORUMS_NOT_ASCENDING)
                .rejectIf(!Iterables.all(quorums, state::exists), Rejections.UNKNOWN_QUORUM);
    }

    static Attempt enter(QuorumState state, Registration registration) {
        OperatorId id = registration.operator();
        Operator operator = state.operator(id);
        List<QuorumId> quorums = registration.quorums();
        Signature signature = operator.isRegistered() ? Signature.VALID : registration.signature();
        return checkList(state, quorums)
                .rejectIf(quorums.isEmpty(), Rejections.NO_QUORUMS)
                .rejectIf(Iterables.any(quorums, operator.quorums()::contains), Rejections.ALREADY_IN_QUORUM)
                .rejectIf(signature == Signature.EXPIRED, Rejections.SIGNATURE_EXPIRED)
                .rejectIf(signature == Signature.FORGED, Rejections.BAD_SIGNATURE)
                .inTurn(quorums, (current, quorum) -> join(current, id, quorum));
    }

    static Attempt leave(QuorumState state, OperatorId id, List<QuorumId> quorums) {
        Operator operator = state.operator(id);
        return Attempt.from(state)
                .rejectIf(!operator.isRegistered(), Rejections.NOT_REGISTERED)
                .then(current -> checkList(current, quorums))
                .rejectIf(quorums.isEmpty(), Rejections.NO_QUORUMS)
                .rejectIf(!Iterables.all(quorums, operator.quorums()::contains), Rejections.NOT_IN_QUORUM)
                .inTurn(quorums, (current, quorum) -> remove(current, id, quorum));
    }

    static Attempt refresh(QuorumState state, OperatorId operator, QuorumId id) {
        Quorum quorum = state.quorum(id);
        BigInteger weight = quorum.weighing().weightOf(operator);
        if (Arithmetic.overflows(weight)) {
            return Attempt.rejected(state, Rejections.OVERFLOW);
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
            return Attempt.rejected(state, Rejections.OVERFLOW);
        } else if (quorum.isTooLow(weight)) {
            return Attempt.rejected(state, Rejections.BELOW_MINIMUM_STAKE);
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
                .rejectIf(Arithmetic.overflows(roster.total()), Rejections.OVERFLOW);
    }
}
