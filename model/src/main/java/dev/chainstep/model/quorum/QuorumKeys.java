package dev.chainstep.model.quorum;

import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Value;

/** The keys of an observation of the quorum system, and the special values that they take. */
public final class QuorumKeys {
    public static final KeyPattern BLOCK = KeyPattern.of("block");
    public static final KeyPattern PAUSED = KeyPattern.of("paused");
    public static final KeyPattern QUORUM_COUNT = KeyPattern.of("quorumCount");

    public static final KeyPattern STATUS = KeyPattern.of("operator/*/status");
    public static final KeyPattern QUORUMS = KeyPattern.of("operator/*/quorums");
    public static final KeyPattern PUBKEY = KeyPattern.of("operator/*/pubkey");
    public static final KeyPattern ID = KeyPattern.of("operator/*/id");
    public static final KeyPattern IN_AVS = KeyPattern.of("operator/*/inAvs");
    public static final KeyPattern SHARES = KeyPattern.of("operator/*/shares/*");

    public static final KeyPattern MAX_OPERATORS = KeyPattern.of("quorum/*/maxOperators");
    public static final KeyPattern KICK_BIPS_OF_OPERATOR_STAKE = KeyPattern.of("quorum/*/kickBipsOfOperatorStake");
    public static final KeyPattern KICK_BIPS_OF_TOTAL_STAKE = KeyPattern.of("quorum/*/kickBipsOfTotalStake");
    public static final KeyPattern MINIMUM_STAKE = KeyPattern.of("quorum/*/minimumStake");
    public static final KeyPattern STRATEGIES = KeyPattern.of("quorum/*/strategies");
    public static final KeyPattern OPERATORS = KeyPattern.of("quorum/*/operators");
    public static final KeyPattern OPERATOR_COUNT = KeyPattern.of("quorum/*/operatorCount");
    public static final KeyPattern TOTAL_STAKE = KeyPattern.of("quorum/*/totalStake");
    public static final KeyPattern APK = KeyPattern.of("quorum/*/apk");
    public static final KeyPattern STAKE = KeyPattern.of("quorum/*/stake/*");
    public static final KeyPattern WEIGHT = KeyPattern.of("quorum/*/weight/*");
    public static final KeyPattern UPDATED_AT = KeyPattern.of("quorum/*/updatedAt");

    public static final KeyPattern PAST_BLOCK = KeyPattern.of("past/block");
    public static final KeyPattern PAST_QUORUMS = KeyPattern.of("past/operator/*/quorums");
    public static final KeyPattern PAST_OPERATORS = KeyPattern.of("past/quorum/*/operators");
    public static final KeyPattern PAST_TOTAL_STAKE = KeyPattern.of("past/quorum/*/totalStake");
    public static final KeyPattern PAST_APK_HASH = KeyPattern.of("past/quorum/*/apkHash");
    public static final KeyPattern PAST_STAKE = KeyPattern.of("past/quorum/*/stake/*");

    /** A weight that does not fit in 96 bits. */
    public static final Value OVERFLOW = Value.of("overflow");

    /** What a faulty system shows for a query that fails when it should not. */
    public static final Value ERROR = Value.of("error");

    /** The {@code apkHash} of a quorum that nobody has joined yet. */
    public static final Value ZERO_APK_HASH = Value.of("0x" + "00".repeat(24));

    private QuorumKeys() {}
}
