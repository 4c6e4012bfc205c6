package dev.chainstep.properties.update.requirements;

import dev.chainstep.model.Key;
import dev.chainstep.model.Value;
import dev.chainstep.model.update.Status;
import dev.chainstep.model.update.UpdateKeys;
import dev.chainstep.model.update.UpdateOperation.CastVote;
import dev.chainstep.model.update.UpdateOperation.Reveal;
import dev.chainstep.model.update.UpdateOperation.Submit;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.invariant.Transition;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads statuses off the SUT's observation. A value that spells no status reads as absent, and U1 reports it. */
final class Shown {
    private static final @Nullable Status[] VERDICTS =
            Stream.of(Status.values()).map(Shown::verdictBehind).toArray(Status[]::new);

    private Shown() {}

    static @Nullable Status before(Step step, Key key) {
        return Status.of(step.before(key));
    }

    static @Nullable Status after(Step step, Key key) {
        return Status.of(step.after(key));
    }

    static @Nullable Status from(Transition transition) {
        return Status.of(transition.from());
    }

    static @Nullable Status to(Transition transition) {
        return Status.of(transition.to());
    }

    // One for each kind of operation, so that no call has more than two types to choose from.
    static Key keyOf(CastVote vote) {
        return UpdateKeys.proposal(vote.role(), vote.proposal());
    }

    static Key keyOf(Reveal operation) {
        return UpdateKeys.proposal(operation.role(), operation.proposal());
    }

    static Key commitOf(Submit submit) {
        return UpdateKeys.commit(submit.role(), submit.proposal(), submit.author());
    }

    static Key commitOf(Reveal reveal) {
        return UpdateKeys.commit(reveal.role(), reveal.proposal(), reveal.author());
    }

    /** The verdict that a proposal with this status must have had; null if it has had none. */
    static @Nullable Status verdict(@Nullable Status status) {
        return status == null ? null : VERDICTS[status.ordinal()];
    }

    private static @Nullable Status verdictBehind(Status status) {
        return switch (status) {
            case SUBMITTED, STABLY_SUBMITTED, REVEALED, STABLY_REVEALED -> null;
            case REJECTED, STABLY_REJECTED -> Status.REJECTED;
            case NO_QUORUM, STABLY_NO_QUORUM -> Status.NO_QUORUM;
            case EXPIRED, STABLY_EXPIRED -> Status.EXPIRED;
            default -> Status.APPROVED;
        };
    }

    /** The verdict that a transition gives a proposal that had none. */
    static @Nullable Status newVerdict(Transition transition) {
        Status verdict = verdict(to(transition));
        return verdict == null || verdict(from(transition)) != null ? null : verdict;
    }

    static boolean isUnstable(@Nullable Status status) {
        return status != null && status.stably() != status;
    }

    /** Whether a protocol with this status has won its endorsement tally, and has not been replaced. */
    static boolean wonEndorsement(@Nullable Status status) {
        return status == Status.SCHEDULED || status == Status.ACTIVATED;
    }

    static long number(@Nullable Value value) {
        return (value == null ? Value.Null.NULL : value).asLong();
    }

    static String word(@Nullable Status status) {
        return status == null ? "absent" : status.value().toString();
    }

    /** When a step took effect: "at slot 4", or "in slots 2 to 4" for a tick of several. */
    static String when(Step step) {
        return step.spansSeveralSlots()
                ? "in slots " + step.firstSlot() + " to " + step.timeAfter()
                : "at slot " + step.timeAfter();
    }
}
