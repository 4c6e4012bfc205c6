package dev.chainstep.model.update.rules;

import dev.chainstep.model.update.ImplId;
import dev.chainstep.model.update.Kind;

/** A protocol on its way to activation, or the current one. */
public record Protocol(long id, long version, long supersedes, long supersedesVersion) {
    static final Protocol GENESIS = new Protocol(0, 0, 0, 0);

    public static Protocol of(ImplId id, Kind.Protocol kind) {
        return new Protocol(
                id.value(),
                kind.version().value(),
                kind.supersedes().value(),
                kind.supersedesVersion().value());
    }

    public boolean supersedes(Protocol current) {
        return supersedes == current.id && supersedesVersion == current.version;
    }

    /** Whether the protocol that it supersedes can never be current again. */
    public boolean isStranded(Protocol current) {
        return supersedesVersion < current.version
                || (supersedesVersion == current.version && supersedes != current.id);
    }
}
