package dev.chainstep.model.update.rules;

import dev.chainstep.model.IdMap;
import org.jspecify.annotations.Nullable;

/**
 * The current protocol and those that wait to replace it. At most one of candidate and scheduled is present.
 *
 * @param queue by version
 */
public record Activation(
        Protocol current,
        IdMap<Protocol> queue,
        @Nullable Candidate candidate,
        @Nullable Protocol scheduled) {
    static final Activation GENESIS = new Activation(Protocol.GENESIS, IdMap.empty(), null, null);

    /** The head of the queue, if it can become the candidate now. */
    public @Nullable Protocol promotable() {
        if (candidate != null || scheduled != null || queue.isEmpty()) {
            return null;
        }
        Protocol head = queue.valueAt(0);
        return head.supersedes(current) ? head : null;
    }

    Activation withCandidate(@Nullable Candidate changed) {
        return new Activation(current, queue, changed, scheduled);
    }

    Activation enqueued(Protocol protocol) {
        return new Activation(current, queue.put(protocol.version(), protocol), candidate, scheduled);
    }

    /** Without a protocol that is queued or the candidate. */
    Activation without(Protocol protocol) {
        return candidate != null && candidate.protocol().equals(protocol)
                ? withCandidate(null)
                : new Activation(current, queue.remove(protocol.version()), candidate, scheduled);
    }

    /** The protocol of this version that is queued or the candidate. */
    @Nullable
    Protocol waiting(long version) {
        return candidate != null && candidate.protocol().version() == version
                ? candidate.protocol()
                : queue.get(version);
    }
}
