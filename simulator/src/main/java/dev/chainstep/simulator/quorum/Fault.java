package dev.chainstep.simulator.quorum;

import dev.chainstep.model.internal.Records;
import dev.chainstep.simulator.BuiltinNode.SeededFault;

/** The node's seeded faults. F1 to F9 were once in the real contracts. */
enum Fault {
    MINIMUM_EXCLUSIVE("a weight exactly equal to the minimum counts as too low"),
    REMOVAL_MASK_FROM_NUMBER("an update reads the numbers of the quorums to leave as a bit mask"),
    CHURN_KICKS_FIRST_TARGET("churn checks each quorum's own target, but always removes the first"),
    SWEEP_ORDER_UNCHECKED("a sweep never tests the order of its operators"),
    SWEEP_REFRESHES_ALL_QUORUMS("a sweep refreshes each operator in all its quorums"),
    RETURN_REFUSED("an operator that has left all its quorums cannot return to one that it last held"),
    SWEEP_KNOWS_NEWEST_ONLY("a sweep takes every quorum but the newest for unknown"),
    PAST_BEFORE_FIRST_RECORD("asking for an operator's quorums before its first registration finds its first record"),
    CHURN_TARGET_NOT_MEMBER("churn takes a target that is only in other quorums, and removes nobody"),
    TOTAL_HISTORY_OVERWRITTEN("a change of total stake overwrites the record of the previous block"),
    CHURN_THRESHOLD_INCLUSIVE("a newcomer whose stake equals the operator threshold is let in");

    private final String description;

    Fault(String description) {
        this.description = description;
    }

    SeededFault seeded() {
        return new SeededFault(Records.nameOf(this), "F" + (ordinal() + 1) + ": " + description);
    }
}
