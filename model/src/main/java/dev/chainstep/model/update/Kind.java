package dev.chainstep.model.update;

import java.util.List;

/** What an implementation does once it is approved. */
public sealed interface Kind {
    /** A new protocol, which names the one that it replaces by id and by version. */
    record Protocol(Version version, ImplId supersedes, Version supersedesVersion) implements Kind {
        public static Protocol of(long version, long supersedes, long supersedesVersion) {
            return new Protocol(new Version(version), new ImplId(supersedes), new Version(supersedesVersion));
        }
    }

    /** Withdraws protocols that are queued or the candidate. The list may be empty, and its ids unknown. */
    record Cancellation(List<ImplId> cancels) implements Kind {
        public Cancellation {
            cancels = List.copyOf(cancels);
        }
    }

    /** A change that needs no activation. */
    record Application() implements Kind {}
}
