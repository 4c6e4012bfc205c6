package dev.chainstep.properties.quorum.requirements;

import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.quorum.QuorumKeys;

/** Membership and stakes are shown twice: as they are now, and as they were at the look-back block. */
enum Tense {
    PRESENT,
    PAST;

    KeyPattern quorums() {
        return this == PRESENT ? QuorumKeys.QUORUMS : QuorumKeys.PAST_QUORUMS;
    }

    KeyPattern members() {
        return this == PRESENT ? QuorumKeys.OPERATORS : QuorumKeys.PAST_OPERATORS;
    }

    KeyPattern total() {
        return this == PRESENT ? QuorumKeys.TOTAL_STAKE : QuorumKeys.PAST_TOTAL_STAKE;
    }

    KeyPattern stake() {
        return this == PRESENT ? QuorumKeys.STAKE : QuorumKeys.PAST_STAKE;
    }
}
