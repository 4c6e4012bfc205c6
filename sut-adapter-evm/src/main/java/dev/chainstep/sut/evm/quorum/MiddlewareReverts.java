package dev.chainstep.sut.evm.quorum;

import dev.chainstep.model.quorum.Reasons;
import dev.chainstep.sut.evm.Revert;
import dev.chainstep.sut.evm.Reverts;

/** The reasons behind the middleware's own reverts. */
final class MiddlewareReverts {
    static final Reverts ALL = Reverts.none()
            .panic(Reasons.OVERFLOW, Revert.OVERFLOW)
            .panic(Reasons.BAD_INDEX, Revert.BAD_INDEX)
            .containing(Reasons.PAUSED, "index is paused")
            .containing(Reasons.NOT_AUTHORIZED, "caller is not the", "not permissioned as")
            .containing(Reasons.BAD_PAUSE_CHANGE, "invalid attempt to")
            .containing(Reasons.LENGTH_MISMATCH, "input length mismatch")
            .containing(Reasons.ZERO_KEY, "cannot register zero pubkey")
            .containing(Reasons.KEY_TAKEN, "public key already registered")
            .containing(Reasons.BAD_KEY_PROOF, "G1 signature is wrong")
            .containing(Reasons.BAD_SIGNATURE, "signature not from signer")
            .containing(Reasons.SIGNATURE_EXPIRED, "operator signature expired")
            .containing(Reasons.APPROVAL_EXPIRED, "churnApprover signature expired")
            .containing(Reasons.SALT_USED, "salt already used")
            .containing(Reasons.QUORUMS_NOT_ASCENDING, "is not ordered")
            .containing(Reasons.UNKNOWN_QUORUM, "bitmap exceeds max value", "quorum does not exist")
            .containing(Reasons.NO_QUORUMS, "bitmap cannot be 0")
            .containing(Reasons.ALREADY_IN_QUORUM, "already registered for some quorums")
            .containing(Reasons.NOT_IN_QUORUM, "not registered for specified quorums", "operator not in quorum")
            .matching(
                    Reasons.NOT_REGISTERED,
                    revert -> revert.message().orElse("").endsWith("operator is not registered"))
            .containing(Reasons.BELOW_MINIMUM_STAKE, "does not meet minimum stake")
            .containing(Reasons.QUORUM_FULL, "operator count exceeds maximum")
            .containing(Reasons.KICK_SELF, "cannot churn self")
            .containing(Reasons.KICK_WRONG_QUORUM, "not the same as signed")
            .containing(Reasons.NEWCOMER_TOO_SMALL, "insufficient stake for churn")
            .containing(Reasons.TARGET_TOO_LARGE, "cannot kick operator with more")
            .containing(Reasons.WRONG_OPERATOR_COUNT, "does not match quorum total")
            .containing(Reasons.OPERATORS_NOT_ASCENDING, "must be sorted in ascending")
            .containing(Reasons.TOO_MANY_QUORUMS, "max quorums reached")
            .containing(Reasons.NO_STRATEGIES, "no strategies provided", "no indices to remove", "no strategy indices")
            .containing(Reasons.TOO_MANY_STRATEGIES, "exceed MAX_WEIGHING")
            .containing(Reasons.DUPLICATE_STRATEGY, "same strategy 2x")
            .containing(Reasons.ZERO_MULTIPLIER, "with zero weight");

    private MiddlewareReverts() {}
}
