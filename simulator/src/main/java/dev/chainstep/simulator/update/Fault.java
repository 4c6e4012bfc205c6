package dev.chainstep.simulator.update;

import dev.chainstep.model.internal.Records;

/** The seeded faults. Each is read in one place of the node. */
enum Fault {
    STABILITY_OFF_BY_ONE("revelations, period ends and verdicts become stable one slot late"),
    VOTE_THRESHOLD_INCLUSIVE("stake equal to the threshold decides a vote"),
    NO_FINAL_THRESHOLD("the final endorsement tally never asks for 51%"),
    PRIORITY_INVERTED("the highest version in the queue is promoted"),
    CUTOFF_IGNORED("endorsements at or after the cutoff count in the same epoch's tally"),
    WRONG_PREDECESSOR_ACCEPTED("a protocol's predecessor is compared by version and not by id"),
    BALLOT_NOT_CLEARED("votes carry over into the next period"),
    FLOAT_THRESHOLD_SMALL("the threshold of a total below 2^24 is computed in 32-bit floating point"),
    FLOAT_THRESHOLD_LARGE("the threshold of a total from 2^24 up is computed in 32-bit floating point"),
    FLOAT_FIFTY_ONE("the final threshold is computed in 64-bit floating point"),
    VERSION_NOT_INCREASING("a protocol may have a version no higher than the one that it supersedes"),
    STALE_QUEUE_ENTRY("an activation keeps a queued protocol that names the new id with too low a version"),
    ZERO_STAKE_ACTIVATION("with no endorser stake at all, a candidate is scheduled unendorsed"),
    PERIOD_END_OVERFLOW("the end of a voting period wraps at 2^64"),
    ROLLBACK_KEEPS_BALLOT("a rollback leaves the undone votes in their ballot"),
    ROLLBACK_KEEPS_ENDORSEMENT("a rollback leaves the undone endorsements with their candidate"),
    ROLLBACK_KEEPS_STAKE_TOTAL("a rollback restores stake, and not the total that thresholds come from"),
    RESTART_LOSES_LATE_ENDORSEMENTS("a restart loses the endorsements that are not yet stable"),
    RESTART_FORGETS_QUEUE("a restart does not rebuild the queue of protocols"),
    RESTART_FORGETS_LATER_PERIODS("a restart sets no alarm for the tally of a second or later voting period");

    String label() {
        return Records.nameOf(this);
    }

    final String description;

    Fault(String description) {
        this.description = description;
    }
}
