package dev.chainstep.properties.update;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.Operation;
import dev.chainstep.model.update.Participant;
import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.UpdateOperation.CastVote;
import dev.chainstep.model.update.UpdateOperation.Endorse;
import dev.chainstep.model.update.Version;
import dev.chainstep.model.update.Vote;
import dev.chainstep.model.update.rules.Candidate;
import dev.chainstep.model.update.rules.Clock;
import dev.chainstep.model.update.rules.Distribution;
import dev.chainstep.model.update.rules.Poll;
import dev.chainstep.model.update.rules.UpdateState;
import dev.chainstep.properties.Draw;
import java.util.Arrays;
import java.util.Collections;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A coming tally of votes or endorsements, and a plan for how it should turn out. The plan is a hash of what the tally
 * is about, so that every Action sees the same one at every step, and none undoes the work of another.
 */
abstract class Contest {
    enum Goal {
        WIN,
        /** With exactly the least stake that wins. */
        BARELY_WIN,
        /** With one unit less. */
        BARELY_LOSE,
        /** One supporter turns up. */
        TOKEN,
        NEGLECT
    }

    private static final ImmutableList<Goal> GOALS = ImmutableList.<Goal>builder()
            .addAll(Collections.nCopies(8, Goal.WIN))
            .addAll(Collections.nCopies(3, Goal.BARELY_WIN))
            .addAll(Collections.nCopies(3, Goal.BARELY_LOSE))
            .add(Goal.TOKEN, Goal.NEGLECT)
            .build();

    /** A period that ends more slots away than this is not waited for. */
    private static final long REACH = 1L << 24;

    final UpdateState state;
    final Role role;
    final long tallySlot;
    private final long plan;

    private Contest(UpdateState state, Role role, long salt, long id, long tallySlot) {
        this.state = state;
        this.role = role;
        this.tallySlot = tallySlot;

        plan = Draw.hash((salt * 1021 + id) * 1021 + tallySlot) >>> 1;
    }

    static boolean isWithinReach(Poll poll, UpdateState state) {
        return poll.periodEnd() - state.now() < REACH;
    }

    /** The contests of a role that has any, among its newest proposals. The salt makes the plans differ from trace to trace. */
    static Contest[] of(UpdateState state, Role role, long salt) {
        if (role == Role.ENDORSER) {
            return new Contest[] {
                new OverCandidate(state, salt, requireNonNull(state.activation().candidate()))
            };
        }
        IdMap<Poll> polls = state.proposals(role).polls();

        Contest[] contests = new Contest[Math.min(polls.size(), Picks.RECENT)];
        int count = 0;
        for (int i = polls.size() - contests.length; i < polls.size(); i++) {
            Poll poll = polls.valueAt(i);
            if (isWithinReach(poll, state)) {
                contests[count++] = new OverPoll(state, role, salt, poll);
            }
        }
        return count == contests.length ? contests : Arrays.copyOf(contests, count);
    }

    /** The slot from which the plan acts. */
    abstract long startSlot();

    /** The first slot at which support is refused, or comes too late for this tally. */
    abstract long closingSlot();

    abstract boolean takesSupport();

    abstract boolean isSupporter(long who);

    abstract Operation support(Participant who);

    /** The share of the total that, rounded up, is the bar. */
    abstract Share share();

    abstract long bar();

    /** By how much the least winning stake is above the bar. */
    abstract int winningMargin();

    /** One of the plan's independent choices, from 0 to 15. */
    final int choice(int which) {
        return (int) (plan >>> (4 * which)) & 15;
    }

    final Goal goal() {
        return GOALS.get(choice(0));
    }

    final Distribution stake() {
        return state.stakes().of(role);
    }

    abstract long supportingStake();

    /** The holder with the most stake among those who pass a test; null if none does. */
    final @Nullable Participant richest(LongPredicate among) {
        long[] best = {-1, -1};
        stake().amounts().forEachEntry((who, amount) -> {
            if (amount > best[1] && among.test(who)) {
                best[0] = who;
                best[1] = amount;
            }
        });
        return best[0] < 0 ? null : new Participant(best[0]);
    }

    private static final class OverPoll extends Contest {
        private final Poll poll;
        private final Vote side;

        OverPoll(UpdateState state, Role role, long salt, Poll poll) {
            super(state, role, salt, poll.revelation().proposal().value(), poll.tallySlot(state.clock()));
            this.poll = poll;
            side = choice(1) == 0 ? Vote.AGAINST : choice(1) == 1 ? Vote.ABSTAIN : Vote.FOR;
        }

        @Override
        long startSlot() {
            return choice(2) < 3 ? poll.periodEnd() - 1 : state.clock().stableFrom(poll.revealedAt());
        }

        @Override
        long closingSlot() {
            return poll.periodEnd();
        }

        @Override
        boolean takesSupport() {
            return poll.isOpen(state.clock());
        }

        @Override
        long supportingStake() {
            return poll.stakeBehind(side, stake());
        }

        @Override
        boolean isSupporter(long who) {
            return poll.ballot().get(who) == side;
        }

        @Override
        Operation support(Participant who) {
            return CastVote.of(role, poll.revelation().proposal().value(), who, side, true);
        }

        @Override
        Share share() {
            return Share.aboveHalf(state.config().adversarialStakeRatio());
        }

        @Override
        long bar() {
            return stake().threshold();
        }

        @Override
        int winningMargin() {
            return 1;
        }
    }

    private static final class OverCandidate extends Contest {
        private final Candidate candidate;

        OverCandidate(UpdateState state, long salt, Candidate candidate) {
            super(state, Role.ENDORSER, salt, candidate.protocol().id(), nextTally(state.clock()));
            this.candidate = candidate;
        }

        private static long nextTally(Clock clock) {
            return clock.at(clock.stableFrom(clock.now())).endorsementTally();
        }

        /** At once, in the last slot that counts, or in the first that does not. */
        @Override
        long startSlot() {
            return choice(2) < 3 ? closingSlot() - 1 : choice(2) < 5 ? closingSlot() : 0;
        }

        @Override
        long closingSlot() {
            return tallySlot - state.clock().window();
        }

        @Override
        boolean takesSupport() {
            return true;
        }

        @Override
        long supportingStake() {
            return candidate.stakeEndorsedBefore(Clock.NEVER, stake());
        }

        @Override
        boolean isSupporter(long who) {
            return candidate.endorsements().contains(who);
        }

        @Override
        Operation support(Participant who) {
            return new Endorse(who, new Version(candidate.protocol().version()));
        }

        @Override
        Share share() {
            return isFinal() ? Share.FINAL : Share.aboveHalf(state.config().adversarialStakeRatio());
        }

        @Override
        long bar() {
            return isFinal() ? stake().finalThreshold() : stake().threshold();
        }

        @Override
        int winningMargin() {
            return 0;
        }

        private boolean isFinal() {
            return candidate.facesFinalTally(state.clock().at(tallySlot));
        }
    }
}
