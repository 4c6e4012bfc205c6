package dev.chainstep.model.update.rules;

import dev.chainstep.model.IdMap;
import dev.chainstep.model.update.Participant;
import dev.chainstep.model.update.Status;
import dev.chainstep.model.update.UpdateOperation.Reveal;
import org.jspecify.annotations.Nullable;

/**
 * All SIPs, or all implementations, by id.
 *
 * @param commits the status of each commit, by id and then by author
 * @param unrevealed the latest author of each id that is committed and not yet revealed
 * @param statuses of every id that was ever revealed
 * @param polls of those that have no verdict
 * @param approved the revelations of those that were approved
 */
public record Proposals(
        IdMap<IdMap<Status>> commits,
        IdMap<Participant> unrevealed,
        IdMap<Status> statuses,
        IdMap<Poll> polls,
        IdMap<Reveal> approved) {
    static final Proposals NONE =
            new Proposals(IdMap.empty(), IdMap.empty(), IdMap.empty(), IdMap.empty(), IdMap.empty());

    /** The status of a commit, or null if there is none. */
    public @Nullable Status commit(long id, long author) {
        IdMap<Status> authors = commits.get(id);
        return authors == null ? null : authors.get(author);
    }

    Proposals committed(long id, Participant author) {
        IdMap<Participant> waiting = statuses.contains(id) ? unrevealed : unrevealed.put(id, author);
        return new Proposals(commitsWith(id, author.value(), Status.SUBMITTED), waiting, statuses, polls, approved);
    }

    Proposals commitSettled(long id, long author) {
        return new Proposals(commitsWith(id, author, Status.STABLY_SUBMITTED), unrevealed, statuses, polls, approved);
    }

    Proposals revealed(long id, Poll poll) {
        return new Proposals(
                commits, unrevealed.remove(id), statuses.put(id, Status.REVEALED), polls.put(id, poll), approved);
    }

    Proposals withPoll(long id, Poll poll) {
        return new Proposals(commits, unrevealed, statuses, polls.put(id, poll), approved);
    }

    Proposals withStatus(long id, Status status) {
        return new Proposals(commits, unrevealed, statuses.put(id, status), polls, approved);
    }

    Proposals decided(long id, Poll poll, Status verdict) {
        return new Proposals(
                commits,
                unrevealed,
                statuses.put(id, verdict),
                polls.remove(id),
                verdict == Status.APPROVED ? approved.put(id, poll.revelation()) : approved);
    }

    private IdMap<IdMap<Status>> commitsWith(long id, long author, Status status) {
        return commits.put(id, commits.getOrElse(id, IdMap.empty()).put(author, status));
    }
}
