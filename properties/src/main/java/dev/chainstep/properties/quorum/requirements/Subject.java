package dev.chainstep.properties.quorum.requirements;

import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.quorum.QuorumKeys;
import java.util.IdentityHashMap;

/** What a key is about. Keys that an amended system adds are {@link #FOREIGN}. */
enum Subject {
    GLOBAL,
    OPERATOR,
    QUORUM,
    OPERATOR_IN_QUORUM,
    PAST,
    FOREIGN;

    private static final IdentityHashMap<KeyPattern, Subject> OF_PATTERN = new IdentityHashMap<>();

    static {
        GLOBAL.has(QuorumKeys.BLOCK, QuorumKeys.PAUSED, QuorumKeys.QUORUM_COUNT);
        OPERATOR.has(
                QuorumKeys.STATUS,
                QuorumKeys.QUORUMS,
                QuorumKeys.PUBKEY,
                QuorumKeys.ID,
                QuorumKeys.IN_AVS,
                QuorumKeys.SHARES);
        QUORUM.has(
                QuorumKeys.MAX_OPERATORS,
                QuorumKeys.KICK_BIPS_OF_OPERATOR_STAKE,
                QuorumKeys.KICK_BIPS_OF_TOTAL_STAKE,
                QuorumKeys.MINIMUM_STAKE,
                QuorumKeys.STRATEGIES,
                QuorumKeys.OPERATORS,
                QuorumKeys.OPERATOR_COUNT,
                QuorumKeys.TOTAL_STAKE,
                QuorumKeys.APK,
                QuorumKeys.UPDATED_AT);
        OPERATOR_IN_QUORUM.has(QuorumKeys.STAKE, QuorumKeys.WEIGHT);
        PAST.has(
                QuorumKeys.PAST_BLOCK,
                QuorumKeys.PAST_QUORUMS,
                QuorumKeys.PAST_OPERATORS,
                QuorumKeys.PAST_TOTAL_STAKE,
                QuorumKeys.PAST_APK_HASH,
                QuorumKeys.PAST_STAKE);
    }

    static Subject of(Key key) {
        return OF_PATTERN.getOrDefault(key.pattern(), FOREIGN);
    }

    /** Whether a key is one of the quorum system's own about the present. */
    static boolean isPresent(Key key) {
        Subject subject = of(key);
        return subject != PAST && subject != FOREIGN;
    }

    private void has(KeyPattern... patterns) {
        for (KeyPattern pattern : patterns) {
            OF_PATTERN.put(pattern, this);
        }
    }
}
