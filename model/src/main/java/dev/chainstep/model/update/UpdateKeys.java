package dev.chainstep.model.update;

import dev.chainstep.model.Id;
import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;

/** The keys of the observation. */
public final class UpdateKeys {
    public static final Key SLOT = Key.of("slot");
    public static final Key PROTOCOL = Key.of("protocol");
    public static final Key VERSION = Key.of("version");

    /** Present only while there is a candidate. */
    public static final Key SAFETY_LAG_END = Key.of("safetyLagEnd");

    /** By id, then author. */
    public static final KeyPattern SIP_COMMIT = KeyPattern.of("sipCommit/*/*");

    public static final KeyPattern IMPL_COMMIT = KeyPattern.of("implCommit/*/*");
    public static final KeyPattern SIP = KeyPattern.of("sip/*");
    public static final KeyPattern IMPL = KeyPattern.of("impl/*");

    private UpdateKeys() {}

    public static Key commit(Role role, Id proposal, Participant author) {
        return (role == Role.SIP ? SIP_COMMIT : IMPL_COMMIT).key(proposal, author);
    }

    public static Key proposal(Role role, Id proposal) {
        return (role == Role.SIP ? SIP : IMPL).key(proposal);
    }
}
