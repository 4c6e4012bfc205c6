package dev.chainstep.model.update.rules;

import com.google.common.math.LongMath;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.update.Participant;
import dev.chainstep.model.update.UpdateOperation.Reveal;
import dev.chainstep.model.update.Vote;
import org.jspecify.annotations.Nullable;

/**
 * The vote on a proposal that has no verdict yet.
 *
 * @param period from 1
 * @param periodEnd the first slot at which the present period is no longer open
 * @param ballot the last vote of each voter in the present period
 */
public record Poll(Reveal revelation, long revealedAt, int period, long periodEnd, IdMap<Vote> ballot) {
    static Poll revealed(Reveal revelation, Clock clock) {
        return new Poll(revelation, clock.now(), 0, clock.now(), IdMap.empty()).nextPeriod(clock);
    }

    public boolean isOpen(Clock clock) {
        return clock.isStable(revealedAt) && clock.now() < periodEnd;
    }

    public long tallySlot(Clock clock) {
        return clock.stableFrom(periodEnd);
    }

    public long stakeBehind(Vote choice, Distribution stake) {
        return ballot.sum((voter, vote) -> vote == choice ? stake.stakeOf(voter) : 0);
    }

    /** The choice with more than the threshold behind it, if there is one. */
    public @Nullable Vote winner(Distribution stake) {
        long[] behind = new long[Vote.values().length];
        ballot.forEachEntry((voter, vote) -> behind[vote.ordinal()] += stake.stakeOf(voter));
        for (Vote choice : Vote.values()) {
            if (behind[choice.ordinal()] > stake.threshold()) {
                return choice;
            }
        }
        return null;
    }

    Poll with(Participant voter, Vote vote) {
        return new Poll(revelation, revealedAt, period, periodEnd, ballot.put(voter, vote));
    }

    Poll nextPeriod(Clock clock) {
        long end = LongMath.saturatedAdd(
                tallySlot(clock), revelation.votingPeriod().saturated());
        return new Poll(revelation, revealedAt, period + 1, end, IdMap.empty());
    }
}
