package dev.chainstep.properties.update.requirements;

import dev.chainstep.model.IdMap;
import dev.chainstep.model.Key;
import dev.chainstep.model.update.Status;
import dev.chainstep.model.update.Vote;
import org.jspecify.annotations.Nullable;

/** What the accepted votes of one period add up to. */
record VoteTally(
        Key proposal,
        Revelation revelation,
        int period,
        long inFavour,
        long against,
        long abstaining,
        Electorate electorate) {
    static VoteTally of(Key proposal, Revelation revelation, int period, IdMap<Vote> votes, Electorate electorate) {
        long[] stake = new long[3];
        votes.forEachEntry((voter, vote) -> stake[vote.ordinal()] += electorate.stakeOf(voter));
        return new VoteTally(
                proposal,
                revelation,
                period,
                stake[Vote.FOR.ordinal()],
                stake[Vote.AGAINST.ordinal()],
                stake[Vote.ABSTAIN.ordinal()],
                electorate);
    }

    long slot() {
        return revelation.tallySlot(period);
    }

    boolean isLastPeriod() {
        return period == revelation.config().maxVotingPeriods();
    }

    long leadingStake() {
        return Math.max(inFavour, Math.max(against, abstaining));
    }

    /** The verdict that it calls for; null for another period. */
    @Nullable
    Status verdict() {
        long leading = leadingStake();
        if (leading <= electorate.threshold()) {
            return isLastPeriod() ? Status.EXPIRED : null;
        }
        return leading == inFavour ? Status.APPROVED : leading == against ? Status.REJECTED : Status.NO_QUORUM;
    }

    @Override
    public String toString() {
        return "The tally of " + proposal + " at slot " + slot() + ", period " + period + " of "
                + revelation.config().maxVotingPeriods() + ": " + inFavour + " for, " + against + " against, "
                + abstaining + " abstaining. The threshold was " + electorate.threshold() + " of "
                + electorate.total() + ", and a verdict needs more.";
    }
}
