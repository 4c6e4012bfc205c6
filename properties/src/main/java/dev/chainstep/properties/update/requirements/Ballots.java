package dev.chainstep.properties.update.requirements;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.chainstep.model.Id;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.Key;
import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.Status;
import dev.chainstep.model.update.UpdateConfig;
import dev.chainstep.model.update.UpdateKeys;
import dev.chainstep.model.update.UpdateOperation.CastVote;
import dev.chainstep.model.update.UpdateOperation.Reveal;
import dev.chainstep.model.update.UpdateOperation.RevealImpl;
import dev.chainstep.model.update.UpdateOperation.RevealSip;
import dev.chainstep.model.update.UpdateOperation.SetStake;
import dev.chainstep.model.update.UpdateOperation.VoteImpl;
import dev.chainstep.model.update.UpdateOperation.VoteSip;
import dev.chainstep.model.update.Vote;
import dev.chainstep.properties.invariant.Fold;
import dev.chainstep.properties.invariant.Step;
import io.vavr.collection.List;
import org.jspecify.annotations.Nullable;

/**
 * The stake, and the votes for undecided proposals, that the SUT has accepted. Nothing can be cast or restaked during
 * a tick, so its tallies are known exactly, however long it is.
 *
 * @param due the proposals by the slot of their next tally
 * @param held the tallies of the latest tick that had any
 */
record Ballots(
        Electorate.Roles stake,
        IdMap<Ballot> sips,
        IdMap<Ballot> impls,
        IdMap<List<Key>> due,
        long nextDue,
        ImmutableList<Result> held) {
    record Ballot(Revelation revelation, int period, IdMap<Vote> votes) {}

    /** A proposal's last tally in a tick, and the verdict that it calls for. */
    record Result(VoteTally tally, @Nullable Status verdict) {}

    private static final Fold<Ballots> FOLD = new Fold<>(
            genesis -> new Ballots(
                    Electorate.Roles.at(genesis),
                    IdMap.empty(),
                    IdMap.empty(),
                    IdMap.empty(),
                    Long.MAX_VALUE,
                    ImmutableList.of()),
            Ballots::after);

    static Electorate.Roles stakeAfter(Step step) {
        return step.after(FOLD).stake;
    }

    /** One result for each proposal that this step tallies. */
    static ImmutableList<Result> talliedIn(Step step) {
        return step.timeAfter() >= step.before(FOLD).nextDue ? step.after(FOLD).held : ImmutableList.of();
    }

    /** A proposal's last tally in this step, if it has one. */
    static @Nullable VoteTally tallyOf(Step step, Key proposal) {
        Ballots before = step.before(FOLD);
        Ballot ballot = before.ballotOf(proposal);
        return ballot == null || ballot.revelation.tallySlot(ballot.period) > step.timeAfter()
                ? null
                : before.lastResult(proposal, ballot, step).tally;
    }

    private Ballots after(Step step) {
        if (step.timeAfter() >= nextDue) {
            return tallied(step);
        } else if (!step.accepted()) {
            return this;
        } else if (step.operation() instanceof SetStake change) {
            return new Ballots(stake.after(change), sips, impls, due, nextDue, held);
        } else if (step.operation() instanceof VoteSip vote) {
            return counting(vote, sips);
        } else if (step.operation() instanceof VoteImpl vote) {
            return counting(vote, impls);
        } else if (step.operation() instanceof RevealSip || step.operation() instanceof RevealImpl) {
            Reveal reveal = (Reveal) step.operation();
            return opening(Shown.keyOf(reveal), Revelation.by(reveal, step), 1);
        }
        return this;
    }

    private Ballots counting(CastVote vote, IdMap<Ballot> open) {
        Ballot ballot = open.get(vote.proposal());
        return ballot == null
                ? this
                : with(
                        vote.role(),
                        vote.proposal(),
                        new Ballot(ballot.revelation, ballot.period, ballot.votes.put(vote.voter(), vote.vote())));
    }

    private Ballots tallied(Step step) {
        Ballots next = this;
        ImmutableList.Builder<Result> results = ImmutableList.builder();
        while (next.nextDue <= step.timeAfter()) {
            List<Key> proposals = requireNonNull(next.due.get(next.nextDue));
            IdMap<List<Key>> later = next.due.remove(next.nextDue);
            long soonest = later.isEmpty() ? Long.MAX_VALUE : later.idAt(0);
            next = new Ballots(stake, next.sips, next.impls, later, soonest, held);
            for (; !proposals.isEmpty(); proposals = proposals.tail()) {
                Key proposal = proposals.head();
                Ballot ballot = next.ballotOf(proposal);
                if (ballot != null) {
                    Result result = lastResult(proposal, ballot, step);
                    results.add(result);
                    next = result.verdict == null
                            ? next.opening(proposal, ballot.revelation, result.tally.period() + 1)
                            : next.with(ballot.revelation.operation(), null);
                }
            }
        }
        return new Ballots(stake, next.sips, next.impls, next.due, next.nextDue, results.build());
    }

    /** The first tally of a tick has the votes. If it decides nothing, any later one finds an empty ballot. */
    private Result lastResult(Key proposal, Ballot ballot, Step tick) {
        Revelation revelation = ballot.revelation;
        Electorate electorate = stake.of(revelation.operation().role());
        VoteTally tally = VoteTally.of(proposal, revelation, ballot.period, ballot.votes, electorate);
        Status verdict = tally.verdict();
        long last = Math.min(
                revelation.periodTalliedAfter(tick.timeAfter()) - 1,
                revelation.config().maxVotingPeriods());
        if (verdict == null && last > ballot.period) {
            tally = VoteTally.of(proposal, revelation, (int) last, IdMap.empty(), electorate);
            verdict = tally.verdict();
        }
        return new Result(tally, verdict);
    }

    private @Nullable Ballot ballotOf(Key proposal) {
        return (proposal.pattern() == UpdateKeys.SIP ? sips : impls).get(proposal.id(0));
    }

    private Ballots opening(Key proposal, Revelation revelation, int period) {
        long slot = revelation.tallySlot(period);
        if (slot > UpdateConfig.LAST_SLOT) {
            return this;
        }

        IdMap<List<Key>> all = due.put(slot, due.getOrElse(slot, List.empty()).prepend(proposal));
        return new Ballots(stake, sips, impls, all, Math.min(nextDue, slot), held)
                .with(revelation.operation(), new Ballot(revelation, period, IdMap.empty()));
    }

    private Ballots with(Reveal about, @Nullable Ballot ballot) {
        return with(about.role(), about.proposal(), ballot);
    }

    private Ballots with(Role role, Id id, @Nullable Ballot ballot) {
        IdMap<Ballot> old = role == Role.SIP ? sips : impls;
        IdMap<Ballot> changed = ballot == null ? old.remove(id) : old.put(id, ballot);
        return role == Role.SIP
                ? new Ballots(stake, changed, impls, due, nextDue, held)
                : new Ballots(stake, sips, changed, due, nextDue, held);
    }
}
