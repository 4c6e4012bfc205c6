package dev.chainstep.model.update.rules;

import static java.util.Objects.requireNonNull;

import dev.chainstep.model.Answer;
import dev.chainstep.model.update.Kind;
import dev.chainstep.model.update.Rejections;
import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.Status;
import dev.chainstep.model.update.UpdateOperation.CastVote;
import dev.chainstep.model.update.UpdateOperation.Reveal;
import dev.chainstep.model.update.UpdateOperation.RevealImpl;
import dev.chainstep.model.update.UpdateOperation.Submit;
import dev.chainstep.model.update.Vote;
import org.jspecify.annotations.Nullable;

/** Commit, reveal, vote and tally: the same for SIPs and implementations. */
final class ProposalRules {
    private ProposalRules() {}

    static Answer<UpdateState> submit(UpdateState state, Submit submit) {
        Proposals proposals = state.proposals(submit.role());
        long id = submit.proposal().value();
        if (proposals.commit(id, submit.author().value()) != null) {
            return Answer.rejected(Rejections.ALREADY_SUBMITTED);
        } else if (!submit.signed()) {
            return Answer.rejected(Rejections.BAD_SIGNATURE);
        }
        return Answer.ok(state.with(submit.role(), proposals.committed(id, submit.author()))
                .expectingOnceStable(new Agenda.CommitSettles(
                        submit.role(), id, submit.author().value())));
    }

    static Answer<UpdateState> reveal(UpdateState state, Reveal reveal) {
        Proposals proposals = state.proposals(reveal.role());
        long id = reveal.proposal().value();
        Status commit = proposals.commit(id, reveal.author().value());
        if (commit == null) {
            return Answer.rejected(Rejections.NO_COMMIT);
        } else if (commit != Status.STABLY_SUBMITTED) {
            return Answer.rejected(Rejections.COMMIT_NOT_STABLE);
        } else if (proposals.statuses().contains(id)) {
            return Answer.rejected(Rejections.ALREADY_REVEALED);
        } else if (reveal instanceof RevealImpl impl) {
            if (!state.sips().approved().contains(impl.sip())) {
                return Answer.rejected(Rejections.SIP_NOT_APPROVED);
            } else if (impl.kind() instanceof Kind.Protocol protocol
                    && protocol.version().value()
                            <= protocol.supersedesVersion().value()) {
                return Answer.rejected(Rejections.VERSION_NOT_INCREASING);
            }
        }
        Poll poll = Poll.revealed(reveal, state.clock());
        return Answer.ok(state.with(reveal.role(), proposals.revealed(id, poll))
                .expectingOnceStable(new Agenda.StatusSettles(reveal.role(), id))
                .expecting(poll.tallySlot(state.clock()), new Agenda.VotesAreTallied(reveal.role(), id)));
    }

    static Answer<UpdateState> vote(UpdateState state, CastVote vote) {
        Proposals proposals = state.proposals(vote.role());
        long id = vote.proposal().value();
        Poll poll = proposals.polls().get(id);
        if (!vote.signed()) {
            return Answer.rejected(Rejections.BAD_SIGNATURE);
        } else if (poll == null) {
            boolean movedOn = vote.role() == Role.IMPL && proposals.approved().contains(id);
            boolean known = proposals.statuses().contains(id) && !movedOn;
            return Answer.rejected(known ? Rejections.VOTING_ENDED : Rejections.UNKNOWN_PROPOSAL);
        } else if (!state.clock().isStable(poll.revealedAt())) {
            return Answer.rejected(Rejections.VOTING_NOT_STARTED);
        } else if (poll.periodEnd() <= state.now()) {
            return Answer.rejected(Rejections.VOTING_ENDED);
        }
        return Answer.ok(state.with(vote.role(), proposals.withPoll(id, poll.with(vote.voter(), vote.vote()))));
    }

    static UpdateState happen(UpdateState state, Agenda.Event event) {
        if (event instanceof Agenda.CommitSettles commit) {
            return state.with(
                    commit.role(), state.proposals(commit.role()).commitSettled(commit.id(), commit.author()));
        } else if (event instanceof Agenda.StatusSettles status) {
            Proposals proposals = state.proposals(status.role());
            Status unstable = requireNonNull(proposals.statuses().get(status.id()));
            return state.with(status.role(), proposals.withStatus(status.id(), unstable.stably()));
        }
        Agenda.VotesAreTallied tally = (Agenda.VotesAreTallied) event;
        return tally(state, tally.role(), tally.id());
    }

    private static UpdateState tally(UpdateState state, Role role, long id) {
        Proposals proposals = state.proposals(role);
        Poll poll = requireNonNull(proposals.polls().get(id));
        Vote winner = poll.winner(state.stakes().of(role));
        if (winner == null && poll.period() < state.config().maxVotingPeriods()) {
            Poll next = poll.nextPeriod(state.clock());
            return state.with(role, proposals.withPoll(id, next))
                    .expecting(next.tallySlot(state.clock()), new Agenda.VotesAreTallied(role, id));
        }
        UpdateState decided = state.with(role, proposals.decided(id, poll, verdict(winner)));
        boolean movesOn = role == Role.IMPL && winner == Vote.FOR;
        return movesOn ? decided : decided.expectingOnceStable(new Agenda.StatusSettles(role, id));
    }

    private static Status verdict(@Nullable Vote winner) {
        if (winner == null) {
            return Status.EXPIRED;
        }
        return switch (winner) {
            case FOR -> Status.APPROVED;
            case AGAINST -> Status.REJECTED;
            case ABSTAIN -> Status.NO_QUORUM;
        };
    }
}
