package dev.chainstep.model.update.rules;

import dev.chainstep.model.IdMap;
import dev.chainstep.model.update.Participant;

/**
 * The protocol that is being endorsed.
 *
 * @param endorsements the slot of each endorser's first endorsement
 */
public record Candidate(Protocol protocol, long safetyLagEnd, IdMap<Long> endorsements) {
    public long stakeEndorsedBefore(long cutoff, Distribution stake) {
        return endorsements.sum((endorser, slot) -> slot < cutoff ? stake.stakeOf(endorser) : 0);
    }

    /** Whether the tally of the clock's epoch is its last. */
    public boolean facesFinalTally(Clock clock) {
        return safetyLagEnd == clock.nextEpoch();
    }

    /** The stake that the tally of the clock's epoch asks for. */
    public long stakeNeeded(Clock clock, Distribution stake) {
        return Math.max(1, facesFinalTally(clock) ? stake.finalThreshold() : stake.threshold());
    }

    Candidate endorsedBy(Participant endorser, long slot) {
        return endorsements.contains(endorser)
                ? this
                : new Candidate(protocol, safetyLagEnd, endorsements.put(endorser, slot));
    }
}
