package dev.chainstep.model.quorum.rules;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.chainstep.model.quorum.Kick;
import dev.chainstep.model.quorum.OperatorId;
import dev.chainstep.model.quorum.Proof;
import dev.chainstep.model.quorum.Protocol;
import dev.chainstep.model.quorum.QuorumId;
import dev.chainstep.model.quorum.QuorumOperation.Register;
import dev.chainstep.model.quorum.QuorumOperation.RegisterWithChurn;
import dev.chainstep.model.quorum.QuorumOperation.Registration;
import dev.chainstep.model.quorum.Rejections;
import dev.chainstep.model.quorum.Signature;
import java.math.BigInteger;
import java.util.List;

/** Joining quorums, with and without churn. */
final class Registrations {
    private Registrations() {}

    static Attempt register(QuorumState state, Register register) {
        return Attempt.gate(state, Protocol.PAUSE_REGISTRATION)
                .then(current -> bindKey(current, register))
                .then(current -> Memberships.enter(current, register))
                .rejectWhen(
                        current -> Iterables.any(
                                register.quorums(), id -> current.quorum(id).isOverfull()),
                        Rejections.QUORUM_FULL);
    }

    static Attempt registerWithChurn(QuorumState state, RegisterWithChurn churn) {
        List<QuorumId> quorums = churn.quorums();
        return Attempt.gate(state, Protocol.PAUSE_REGISTRATION)
                .rejectIf(churn.kick().size() != quorums.size(), Rejections.LENGTH_MISMATCH)
                .then(current -> bindKey(current, churn))
                .rejectIf(churn.salt().exists(state.usedSalts()::contains), Rejections.SALT_USED)
                .rejectIf(churn.approval() == Signature.EXPIRED, Rejections.APPROVAL_EXPIRED)
                .rejectIf(churn.approval() == Signature.FORGED, Rejections.BAD_SIGNATURE)
                .change(current -> churn.salt().map(current::withSaltUsed).getOrElse(current))
                .then(current -> Memberships.enter(current, churn))
                .inTurn(
                        quorums.size(),
                        (current, i) -> displace(
                                current,
                                churn.operator(),
                                quorums.get(i),
                                churn.kick().get(i)));
    }

    private static Attempt bindKey(QuorumState state, Registration registration) {
        if (state.operator(registration.operator()).key() != null) {
            return Attempt.from(state);
        }
        long secret = registration.secret();
        return Attempt.from(state)
                .rejectIf(secret == 0, Rejections.ZERO_KEY)
                .rejectIf(state.keyOwners().contains(secret), Rejections.KEY_TAKEN)
                .rejectIf(registration.keyProof() == Proof.FORGED, Rejections.BAD_KEY_PROOF)
                .change(current -> current.withKey(registration.operator(), secret));
    }

    private static Attempt displace(QuorumState state, OperatorId newcomer, QuorumId id, Kick kick) {
        Quorum quorum = state.quorum(id);
        if (!quorum.isOverfull()) {
            return Attempt.from(state);
        }
        OperatorId target = kick.operator();
        Roster roster = quorum.roster();
        BigInteger targetStake = target == null ? BigInteger.ZERO : roster.stakeOf(target);
        BigInteger toBeat = Arithmetic.bips(targetStake, quorum.limits().kickBipsOfOperatorStake());
        BigInteger safeFrom = Arithmetic.bips(roster.total(), quorum.limits().kickBipsOfTotalStake());
        return Attempt.from(state)
                .rejectIf(newcomer.equals(target), Rejections.KICK_SELF)
                .rejectIf(!kick.quorum().equals(id), Rejections.KICK_WRONG_QUORUM)
                .rejectIf(Arithmetic.overflows(toBeat), Rejections.OVERFLOW)
                .rejectIf(roster.stakeOf(newcomer).compareTo(toBeat) <= 0, Rejections.NEWCOMER_TOO_SMALL)
                .rejectIf(Arithmetic.overflows(safeFrom), Rejections.OVERFLOW)
                .rejectIf(targetStake.compareTo(safeFrom) >= 0, Rejections.TARGET_TOO_LARGE)
                .rejectIf(target == null, Rejections.NOT_REGISTERED)
                .then(current -> Memberships.leave(current, requireNonNull(target), List.of(id)));
    }
}
