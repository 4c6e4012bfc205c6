package dev.chainstep.properties.update.requirements;

import com.google.common.collect.Iterables;
import dev.chainstep.model.Key;
import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.Status;
import dev.chainstep.model.update.UpdateConfig;
import dev.chainstep.model.update.UpdateKeys;
import dev.chainstep.properties.invariant.Step;
import org.jspecify.annotations.Nullable;

/**
 * What the accepted endorsements of the candidate add up to at a tally.
 *
 * @param endorsed the stake that endorsed before the cutoff
 * @param late the stake that endorsed from the cutoff on
 */
record EndorsementTally(
        Key candidate, long slot, long cutoff, boolean isFinal, long endorsed, long late, Electorate electorate) {
    /** Of the tallies in a tick for the candidate that it began with, the one that settles it, or else the last. */
    static @Nullable EndorsementTally in(Step tick) {
        Lineup lineup = Lineup.before(tick);
        Contender candidate = lineup.candidate();
        if (candidate == null) {
            return null;
        }
        Epochs epochs = Epochs.of(tick);
        long slot = epochs.tallyAfter(tick.timeBefore());
        if (slot > tick.timeAfter()) {
            return null;
        }
        EndorsementTally first = at(slot, candidate.key(), tick);
        return first.schedules() || first.isFinal || slot + epochs.length() > tick.timeAfter()
                ? first
                : at(slot + epochs.length(), candidate.key(), tick);
    }

    private static EndorsementTally at(long slot, Key candidate, Step tick) {
        long window = tick.config(UpdateConfig.class).stabilityWindow();
        long cutoff = slot - window;
        Electorate electorate = Electorate.at(tick, Role.ENDORSER);
        long[] stake = new long[2];
        Lineup.before(tick)
                .endorsements()
                .forEachEntry((who, at) -> stake[at < cutoff ? 0 : 1] += electorate.stakeOf(who));
        boolean isFinal = Shown.number(tick.before(UpdateKeys.SAFETY_LAG_END)) == slot + window;
        return new EndorsementTally(candidate, slot, cutoff, isFinal, stake[0], stake[1], electorate);
    }

    long needed() {
        return Math.max(1, isFinal ? electorate.finalThreshold() : electorate.threshold());
    }

    boolean schedules() {
        return endorsed > 0 && endorsed >= needed();
    }

    /** Whether it is final, and would have gone the other way with the ordinary threshold. */
    boolean turnsOnFinalThreshold() {
        return isFinal && endorsed > 0 && schedules() != (endorsed >= electorate.threshold());
    }

    /** False if an approval earlier in the tick may have ended the candidacy before this tally. */
    boolean surelyHeld(Step tick) {
        return !Iterables.any(
                Ballots.talliedIn(tick),
                result -> result.verdict() == Status.APPROVED
                        && result.tally().proposal().pattern() == UpdateKeys.IMPL
                        && result.tally().slot() < slot);
    }

    @Override
    public String toString() {
        return (isFinal ? "The final tally, which asks for 51% of " : "The tally, with a total stake of ")
                + electorate.total()
                + ", was at slot " + slot + ". The cutoff was slot " + cutoff + ". Stake endorsed before it: "
                + endorsed + " of the " + needed() + " needed" + (late > 0 ? "; too late: " + late : "") + ".";
    }
}
