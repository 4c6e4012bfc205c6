package dev.chainstep.properties.update.requirements;

import dev.chainstep.model.Key;
import dev.chainstep.model.update.Status;
import dev.chainstep.model.update.UpdateKeys;
import dev.chainstep.model.update.UpdateOperation.RevealImpl;
import dev.chainstep.model.update.UpdateOperation.Tick;
import dev.chainstep.properties.invariant.Check;
import dev.chainstep.properties.invariant.Requirement;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.invariant.Transition;
import org.jspecify.annotations.Nullable;

/** U6 to U8, U16 and U21: which verdict a proposal gets, and when. */
final class Verdicts {
    static final Requirement U6 = Requirement.named(
                    "U6",
                    "A proposal whose last votes in a period put more than the threshold on one choice gets that verdict at that period's tally.")
            .onAction(Tick.class, (tick, step, check) -> {
                for (Ballots.Result result : Ballots.talliedIn(step)) {
                    if (isByVotes(result.verdict())) {
                        shows(result, step, check);
                    }
                }
            });

    static final Requirement U7 = Requirement.named(
                    "U7",
                    "No proposal is approved, rejected or no-quorum but by more than the threshold. One that is undecided after the last period expires then, and no sooner.")
            .onAction(Tick.class, (tick, step, check) -> {
                for (Ballots.Result result : Ballots.talliedIn(step)) {
                    if (!isByVotes(result.verdict())) {
                        shows(result, step, check);
                    }
                }
            });

    static final Requirement U8 = Requirement.named(
                    "U8",
                    "An implementation is revealed only when its SIP is approved, and enters activation only when it is itself approved.")
            .onAction(RevealImpl.class, (impl, step, check) -> {
                if (step.accepted()) {
                    check.that(
                            Participation.namesAnApprovedSip(impl, step),
                            () -> "The revelation was accepted while sip/"
                                    + impl.sip().value() + " was "
                                    + Shown.word(Shown.before(step, UpdateKeys.SIP.key(impl.sip()))) + ".");
                }
            })
            .onTransition(UpdateKeys.IMPL, (change, check) -> {
                if (Shown.newVerdict(change) == Status.APPROVED) {
                    VoteTally tally = Ballots.tallyOf(change.step(), change.key());
                    check.that(
                            tally != null && tally.verdict() == Status.APPROVED,
                            () -> change.key() + " became " + change.to() + " with no tally that approved it.");
                }
            });

    static final Requirement U16 = Requirement.named(
                    "U16", "Verdicts fall only on the slots at which the end of a voting period becomes stable.")
            .onTransition(UpdateKeys.SIP, Verdicts::fallsOnATally)
            .onTransition(UpdateKeys.IMPL, Verdicts::fallsOnATally);

    static final Requirement U21 = Requirement.named(
                    "U21", "Work is bounded: a proposal has its verdict by the tally of its last possible period.")
            .onAction(Tick.class, (tick, step, check) -> {
                for (Ballots.Result result : Ballots.talliedIn(step)) {
                    VoteTally tally = result.tally();
                    if (tally.revelation().deadline() <= step.timeAfter()) {
                        check.that(
                                Shown.verdict(Shown.after(step, tally.proposal())) != null,
                                () -> tally.proposal() + " has no verdict at slot " + step.timeAfter()
                                        + ". It was due by slot "
                                        + tally.revelation().deadline() + ".");
                    }
                }
            });

    private Verdicts() {}

    private static boolean isByVotes(@Nullable Status verdict) {
        return verdict != null && verdict != Status.EXPIRED;
    }

    private static void shows(Ballots.Result result, Step step, Check check) {
        Key proposal = result.tally().proposal();
        Status shown = Shown.after(step, proposal);
        check.that(
                Shown.verdict(shown) == result.verdict(),
                () -> result.tally() + " So it "
                        + (result.verdict() == null
                                ? "goes on to another period"
                                : "is " + Shown.word(result.verdict()))
                        + ", but it shows " + Shown.word(shown) + ".");
    }

    private static void fallsOnATally(Transition change, Check check) {
        Revelation revelation = Shown.newVerdict(change) == null ? null : Revelation.of(change);
        if (revelation == null) {
            return;
        }
        Step step = change.step();
        long period = revelation.periodTalliedAfter(step.timeBefore());
        long slot = revelation.tallySlot(period);
        boolean pending = period <= revelation.config().maxVotingPeriods();
        check.that(
                pending && slot <= step.timeAfter(),
                () -> change.key() + " became " + change.to() + " " + Shown.when(step) + ". It was revealed at slot "
                        + revelation.slot() + " with a voting period of "
                        + revelation.operation().votingPeriod().slots()
                        + ", so "
                        + (!pending
                                ? "its last tally was over."
                                : slot == Long.MAX_VALUE
                                        ? "no tally is within reach."
                                        : "its next tally was at slot " + slot + "."));
        if (step.spansSeveralSlots()) {
            check.unchecked();
        }
    }
}
