package dev.chainstep.model.update;

import com.google.common.collect.ImmutableList;
import dev.chainstep.model.Outcome;

/** The reasons for which an operation is refused. */
public final class Rejections {
    public static final Outcome ALREADY_SUBMITTED = new Outcome("already-submitted");
    public static final Outcome BAD_SIGNATURE = new Outcome("bad-signature");
    public static final Outcome NO_COMMIT = new Outcome("no-commit");
    public static final Outcome COMMIT_NOT_STABLE = new Outcome("commit-not-stable");
    public static final Outcome ALREADY_REVEALED = new Outcome("already-revealed");
    public static final Outcome SIP_NOT_APPROVED = new Outcome("sip-not-approved");
    public static final Outcome VERSION_NOT_INCREASING = new Outcome("version-not-increasing");
    public static final Outcome UNKNOWN_PROPOSAL = new Outcome("unknown-proposal");
    public static final Outcome VOTING_NOT_STARTED = new Outcome("voting-not-started");
    public static final Outcome VOTING_ENDED = new Outcome("voting-ended");
    public static final Outcome NOT_A_CANDIDATE = new Outcome("not-a-candidate");

    public static final ImmutableList<Outcome> ALL = ImmutableList.of(
            ALREADY_SUBMITTED,
            BAD_SIGNATURE,
            NO_COMMIT,
            COMMIT_NOT_STABLE,
            ALREADY_REVEALED,
            SIP_NOT_APPROVED,
            VERSION_NOT_INCREASING,
            UNKNOWN_PROPOSAL,
            VOTING_NOT_STARTED,
            VOTING_ENDED,
            NOT_A_CANDIDATE);

    private Rejections() {}
}
