package dev.chainstep.model.quorum;

import com.google.common.collect.ImmutableList;
import dev.chainstep.model.Outcome;

/** The 33 reasons for which the quorum system rejects an operation. */
public final class Rejections {
    public static final Outcome NOT_AUTHORIZED = new Outcome("not-authorized");
    public static final Outcome PAUSED = new Outcome("paused");
    public static final Outcome BAD_PAUSE_CHANGE = new Outcome("bad-pause-change");
    public static final Outcome INSUFFICIENT_SHARES = new Outcome("insufficient-shares");
    public static final Outcome OVERFLOW = new Outcome("overflow");
    public static final Outcome LENGTH_MISMATCH = new Outcome("length-mismatch");
    public static final Outcome ZERO_KEY = new Outcome("zero-key");
    public static final Outcome KEY_TAKEN = new Outcome("key-taken");
    public static final Outcome BAD_KEY_PROOF = new Outcome("bad-key-proof");
    public static final Outcome BAD_SIGNATURE = new Outcome("bad-signature");
    public static final Outcome SIGNATURE_EXPIRED = new Outcome("signature-expired");
    public static final Outcome APPROVAL_EXPIRED = new Outcome("approval-expired");
    public static final Outcome SALT_USED = new Outcome("salt-used");
    public static final Outcome QUORUMS_NOT_ASCENDING = new Outcome("quorums-not-ascending");
    public static final Outcome UNKNOWN_QUORUM = new Outcome("unknown-quorum");
    public static final Outcome NO_QUORUMS = new Outcome("no-quorums");
    public static final Outcome ALREADY_IN_QUORUM = new Outcome("already-in-quorum");
    public static final Outcome NOT_IN_QUORUM = new Outcome("not-in-quorum");
    public static final Outcome NOT_REGISTERED = new Outcome("not-registered");
    public static final Outcome BELOW_MINIMUM_STAKE = new Outcome("below-minimum-stake");
    public static final Outcome QUORUM_FULL = new Outcome("quorum-full");
    public static final Outcome KICK_SELF = new Outcome("kick-self");
    public static final Outcome KICK_WRONG_QUORUM = new Outcome("kick-wrong-quorum");
    public static final Outcome NEWCOMER_TOO_SMALL = new Outcome("newcomer-too-small");
    public static final Outcome TARGET_TOO_LARGE = new Outcome("target-too-large");
    public static final Outcome WRONG_OPERATOR_COUNT = new Outcome("wrong-operator-count");
    public static final Outcome OPERATORS_NOT_ASCENDING = new Outcome("operators-not-ascending");
    public static final Outcome TOO_MANY_QUORUMS = new Outcome("too-many-quorums");
    public static final Outcome NO_STRATEGIES = new Outcome("no-strategies");
    public static final Outcome TOO_MANY_STRATEGIES = new Outcome("too-many-strategies");
    public static final Outcome DUPLICATE_STRATEGY = new Outcome("duplicate-strategy");
    public static final Outcome ZERO_MULTIPLIER = new Outcome("zero-multiplier");
    public static final Outcome BAD_INDEX = new Outcome("bad-index");

    public static final ImmutableList<Outcome> ALL = ImmutableList.of(
            NOT_AUTHORIZED,
            PAUSED,
            BAD_PAUSE_CHANGE,
            INSUFFICIENT_SHARES,
            OVERFLOW,
            LENGTH_MISMATCH,
            ZERO_KEY,
            KEY_TAKEN,
            BAD_KEY_PROOF,
            BAD_SIGNATURE,
            SIGNATURE_EXPIRED,
            APPROVAL_EXPIRED,
            SALT_USED,
            QUORUMS_NOT_ASCENDING,
            UNKNOWN_QUORUM,
            NO_QUORUMS,
            ALREADY_IN_QUORUM,
            NOT_IN_QUORUM,
            NOT_REGISTERED,
            BELOW_MINIMUM_STAKE,
            QUORUM_FULL,
            KICK_SELF,
            KICK_WRONG_QUORUM,
            NEWCOMER_TOO_SMALL,
            TARGET_TOO_LARGE,
            WRONG_OPERATOR_COUNT,
            OPERATORS_NOT_ASCENDING,
            TOO_MANY_QUORUMS,
            NO_STRATEGIES,
            TOO_MANY_STRATEGIES,
            DUPLICATE_STRATEGY,
            ZERO_MULTIPLIER,
            BAD_INDEX);

    private Rejections() {}
}
