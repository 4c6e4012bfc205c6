package dev.chainstep.properties.update.requirements;

import dev.chainstep.model.update.Kind;
import dev.chainstep.model.update.Status;
import dev.chainstep.model.update.UpdateKeys;
import dev.chainstep.model.update.UpdateOperation.CastVote;
import dev.chainstep.model.update.UpdateOperation.Endorse;
import dev.chainstep.model.update.UpdateOperation.Reveal;
import dev.chainstep.model.update.UpdateOperation.RevealImpl;
import dev.chainstep.model.update.UpdateOperation.Submit;
import dev.chainstep.properties.invariant.Check;
import dev.chainstep.properties.invariant.Requirement;
import dev.chainstep.properties.invariant.Step;

/** U3 to U5, U10 and U20: what must be accepted, and what must be refused. */
final class Participation {
    static final Requirement U3 = Requirement.named(
                    "U3", "A signed commit for a new pair of id and author is accepted, whoever the author is.")
            .onAction(Submit.class, (submit, step, check) -> {
                if (submit.signed() && step.before(Shown.commitOf(submit)) == null) {
                    accepted(step, "The commit was signed and new", check);
                }
            });

    static final Requirement U4 = Requirement.named(
                    "U4",
                    "The first revelation of an id from a stable commit is accepted, provided that an implementation names an approved SIP and a protocol raises the version.")
            .onAction(Reveal.class, (reveal, step, check) -> {
                if (hasStableCommit(reveal, step) && isFirst(reveal, step) && isSound(reveal, step)) {
                    accepted(step, "The revelation was the first, and its commit was stable", check);
                }
            });

    static final Requirement U5 = Requirement.named(
                    "U5",
                    "A signed vote in an open period is accepted, and so is an endorsement of the candidate's version.")
            .onAction(CastVote.class, (vote, step, check) -> {
                if (vote.signed() && Revelation.takesVotes(step, Shown.keyOf(vote))) {
                    accepted(step, "The vote was signed and the period open", check);
                }
            })
            .onAction(Endorse.class, (endorse, step, check) -> {
                if (namesTheCandidate(endorse, step)) {
                    accepted(step, "The endorsement named the candidate's version", check);
                }
            });

    static final Requirement U10 = Requirement.named(
                    "U10",
                    "An id is revealed at most once, by an author whose commit is stable. Nothing unsigned is accepted.")
            .onAction(Reveal.class, (reveal, step, check) -> {
                if (!isFirst(reveal, step)) {
                    refused(step, "The id had been revealed before", check);
                } else if (!hasStableCommit(reveal, step)) {
                    refused(step, "The author had no stable commit for the id", check);
                }
            })
            .onAction(Submit.class, (submit, step, check) -> {
                if (!submit.signed()) {
                    refused(step, "The commit was not signed", check);
                }
            })
            .onAction(CastVote.class, (vote, step, check) -> {
                if (!vote.signed()) {
                    refused(step, "The vote was not signed", check);
                }
            });

    static final Requirement U20 = Requirement.named(
                    "U20",
                    "Useless payload is refused: repeated commits and revelations, votes outside an open period, and endorsements of anything but the candidate. A refused action changes nothing.")
            .onAction(Submit.class, (submit, step, check) -> {
                if (step.before(Shown.commitOf(submit)) != null) {
                    refused(step, "The commit was a repeat", check);
                }
            })
            .onAction(Reveal.class, (reveal, step, check) -> {
                if (!isFirst(reveal, step)) {
                    refused(step, "The revelation was a repeat", check);
                }
            })
            .onAction(CastVote.class, (vote, step, check) -> {
                if (!Revelation.takesVotes(step, Shown.keyOf(vote))) {
                    refused(step, "No voting period was open", check);
                }
            })
            .onAction(Endorse.class, (endorse, step, check) -> {
                if (!namesTheCandidate(endorse, step)) {
                    refused(step, "No candidate had that version", check);
                }
            })
            .always((step, check) -> {
                if (!step.accepted()) {
                    check.that(
                            step.transitions().isEmpty(),
                            () -> "The action was refused, and changed "
                                    + step.transitions().get(0) + ".");
                }
            });

    private Participation() {}

    static boolean namesAnApprovedSip(RevealImpl impl, Step step) {
        return Shown.verdict(Shown.before(step, UpdateKeys.SIP.key(impl.sip()))) == Status.APPROVED;
    }

    private static boolean hasStableCommit(Reveal reveal, Step step) {
        return Shown.before(step, Shown.commitOf(reveal)) == Status.STABLY_SUBMITTED;
    }

    private static boolean isFirst(Reveal reveal, Step step) {
        return step.before(Shown.keyOf(reveal)) == null;
    }

    private static boolean isSound(Reveal reveal, Step step) {
        return !(reveal instanceof RevealImpl impl)
                || (namesAnApprovedSip(impl, step)
                        && !(impl.kind() instanceof Kind.Protocol protocol
                                && protocol.version().value()
                                        <= protocol.supersedesVersion().value()));
    }

    private static boolean namesTheCandidate(Endorse endorse, Step step) {
        // Without this, a SUT that shows no implementations would seem to have no candidate.
        step.transitions(UpdateKeys.IMPL);
        return Lineup.before(step).hasCandidate(endorse.version());
    }

    private static void accepted(Step step, String because, Check check) {
        check.that(step.accepted(), () -> because + ", and it was refused (" + step.outcome() + ").");
    }

    private static void refused(Step step, String because, Check check) {
        check.that(!step.accepted(), () -> because + ", and it was accepted.");
    }
}
