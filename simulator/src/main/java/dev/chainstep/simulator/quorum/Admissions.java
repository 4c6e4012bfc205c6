package dev.chainstep.simulator.quorum;

import static dev.chainstep.simulator.quorum.Revert.require;
import static dev.chainstep.simulator.quorum.Revert.uint96;
import static java.util.Objects.requireNonNull;

import dev.chainstep.model.quorum.CurvePoint;
import dev.chainstep.model.quorum.Kick;
import dev.chainstep.model.quorum.OperatorId;
import dev.chainstep.model.quorum.Protocol;
import dev.chainstep.model.quorum.QuorumId;
import dev.chainstep.model.quorum.QuorumOperation.Register;
import dev.chainstep.model.quorum.QuorumOperation.RegisterWithChurn;
import dev.chainstep.model.quorum.QuorumOperation.Registration;
import dev.chainstep.model.quorum.Rejections;
import dev.chainstep.model.quorum.Signature;
import io.vavr.collection.Set;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The coordinator's two entry points for registration. */
record Admissions(
        Chain chain,
        Coordinator coordinator,
        StakeRegistry stakes,
        KeyRegistry keys,
        IndexRegistry indices,
        Slot<Set<Long>> spentSalts) {
    void register(Register call) {
        coordinator.onlyWhenNotPaused(Protocol.PAUSE_REGISTRATION);
        ensureKey(call);
        enter(call);
        for (QuorumId quorum : call.quorums()) {
            require(isWithinLimit((int) quorum.value()), Rejections.QUORUM_FULL);
        }
    }

    void registerWithChurn(RegisterWithChurn call) {
        coordinator.onlyWhenNotPaused(Protocol.PAUSE_REGISTRATION);
        require(call.kick().size() == call.quorums().size(), Rejections.LENGTH_MISMATCH);
        ensureKey(call);
        verifyApproval(call);
        enter(call);
        for (int i = 0; i < call.quorums().size(); i++) {
            QuorumId quorum = call.quorums().get(i);
            if (!isWithinLimit((int) quorum.value())) {
                validateChurn((int) quorum.value(), call.operator(), call.kick().get(i));
                kick(
                        call.kick()
                                .get(chain.has(Fault.CHURN_KICKS_FIRST_TARGET) ? 0 : i)
                                .operator(),
                        quorum);
            }
        }
    }

    private void ensureKey(Registration call) {
        int operator = (int) call.operator().value();
        if (keys.publicKey(operator).isEmpty()) {
            keys.registerKey(operator, CurvePoint.ofSecret(BigInteger.valueOf(call.secret())), call.keyProof());
        }
    }

    private void verifyApproval(RegisterWithChurn call) {
        for (long salt : call.salt()) {
            require(!spentSalts.get().contains(salt), Rejections.SALT_USED);
            spentSalts.set(spentSalts.get().add(salt));
        }
        require(call.approval() != Signature.EXPIRED, Rejections.APPROVAL_EXPIRED);
        require(call.approval() != Signature.FORGED, Rejections.BAD_SIGNATURE);
    }

    private void enter(Registration call) {
        coordinator.register((int) call.operator().value(), coordinator.toBitmap(call.quorums()), call.signature());
    }

    private boolean isWithinLimit(int quorum) {
        return indices.count(quorum)
                <= coordinator.quorum(quorum).operatorSet().get().maxOperators();
    }

    private void validateChurn(int quorum, OperatorId newcomer, Kick kick) {
        Coordinator.OperatorSet limits =
                coordinator.quorum(quorum).operatorSet().get();
        OperatorId target = kick.operator();
        require(!newcomer.equals(target), Rejections.KICK_SELF);
        require(kick.quorum().value() == quorum, Rejections.KICK_WRONG_QUORUM);
        BigInteger stake = target == null ? BigInteger.ZERO : stakes.stake(quorum, (int) target.value());
        int order = stakes.stake(quorum, (int) newcomer.value())
                .compareTo(threshold(stake, limits.kickBipsOfOperatorStake()));
        require(chain.has(Fault.CHURN_THRESHOLD_INCLUSIVE) ? order >= 0 : order > 0, Rejections.NEWCOMER_TOO_SMALL);
        BigInteger total = stakes.row(quorum).total().latest();
        require(stake.compareTo(threshold(total, limits.kickBipsOfTotalStake())) < 0, Rejections.TARGET_TOO_LARGE);
    }

    private void kick(@Nullable OperatorId target, QuorumId quorum) {
        require(target != null, Rejections.NOT_REGISTERED);
        int operator = (int) requireNonNull(target).value();
        if (chain.has(Fault.CHURN_TARGET_NOT_MEMBER)
                && coordinator.isRegistered(operator)
                && !coordinator.bitmap(operator).get((int) quorum.value())) {
            return;
        }
        coordinator.deregister(operator, List.of(quorum));
    }

    private static BigInteger threshold(BigInteger stake, int bips) {
        return uint96(stake.multiply(BigInteger.valueOf(bips))).divide(BigInteger.valueOf(Protocol.ALL_BIPS));
    }
}
