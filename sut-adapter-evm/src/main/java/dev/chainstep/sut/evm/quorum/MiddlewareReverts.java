package dev.chainstep.sut.evm.quorum;

import dev.chainstep.model.quorum.Rejections;
import dev.chainstep.sut.evm.Revert;
import dev.chainstep.sut.evm.Reverts;

/** The reasons behind the middleware's own reverts. */
final class MiddlewareReverts {
    static final Reverts ALL = Reverts.none()
            .panic(Rejections.OVERFLOW, Revert.OVERFLOW)
            .panic(Rejections.BAD_INDEX, Revert.BAD_INDEX)
            .containing(Rejections.PAUSED, "index is paused")
            .containing(Rejections.NOT_AUTHORIZED, "caller is not the", "not permissioned as")
            .containing(Rejections.BAD_PAUSE_CHANGE, "invalid attempt to")
            .containing(Rejections.LENGTH_MISMATCH, "input length mismatch")
            .containing(Rejections.ZERO_KEY, "cannot register zero pubkey")
            .containing(Rejections.KEY_TAKEN, "public key already registered")
            .containing(Rejections.BAD_KEY_PROOF, "G1 signature is wrong")
            .containing(Rejections.BAD_SIGNATURE, "signature not from signer")
            .containing(Rejections.SIGNATURE_EXPIRED, "operator signature expired")
            .containing(Rejections.APPROVAL_EXPIRED, "churnApprover signature expired")
            .containing(Rejections.SALT_USED, "salt already used")
            .containing(Rejections.QUORUMS_NOT_ASCENDING, "is not ordered")
            .containing(Rejections.UNKNOWN_QUORUM, "bitmap exceeds max value", "quorum does not exist")
            .containing(Rejections.NO_QUORUMS, "bitmap cannot be 0")
            .containing(Rejections.ALREADY_IN_QUORUM, "already registered for some quorums")
            .containing(Rejections.NOT_IN_QUORUM, "not registered for specified quorums", "operator not in quorum")
            .matching(
                    Rejections.NOT_REGISTERED,
                    revert -> revert.message().orElse("").endsWith("operator is not registered"))
            .containing(Rejections.BELOW_MINIMUM_STAKE, "does not meet minimum stake")
            .containing(Rejections.QUORUM_FULL, "operator count exceeds maximum")
            .containing(Rejections.KICK_SELF, "cannot churn self")
            .containing(Rejections.KICK_WRONG_QUORUM, "not the same as signed")
            .containing(Rejections.NEWCOMER_TOO_SMALL, "insufficient stake for churn")
            .containing(Rejections.TARGET_TOO_LARGE, "cannot kick operator with more")
            .containing(Rejections.WRONG_OPERATOR_COUNT, "does not match quorum total")
            .containing(Rejections.OPERATORS_NOT_ASCENDING, "must be sorted in ascending")
            .containing(Rejections.TOO_MANY_QUORUMS, "max quorums reached")
            .containing(
                    Rejections.NO_STRATEGIES, "no strategies provided", "no indices to remove", "no strategy indices")
            .containing(Rejections.TOO_MANY_STRATEGIES, "exceed MAX_WEIGHING")
            .containing(Rejections.DUPLICATE_STRATEGY, "same strategy 2x")
            .containing(Rejections.ZERO_MULTIPLIER, "with zero weight");

    private MiddlewareReverts() {}
}
