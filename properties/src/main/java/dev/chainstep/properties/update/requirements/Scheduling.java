package dev.chainstep.properties.update.requirements;

import dev.chainstep.model.Value;
import dev.chainstep.model.update.Status;
import dev.chainstep.model.update.UpdateKeys;
import dev.chainstep.model.update.UpdateOperation.Tick;
import dev.chainstep.properties.invariant.Check;
import dev.chainstep.properties.invariant.Requirement;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.invariant.Transition;

/** U9 and U11: how a candidacy ends. */
final class Scheduling {
    static final Requirement U9 = Requirement.named(
                    "U9",
                    "A candidate is scheduled exactly when a tally finds enough stake endorsed before the cutoff.")
            .onAction(Tick.class, (tick, step, check) -> {
                EndorsementTally tally = EndorsementTally.in(step);
                if (tally != null && !tally.turnsOnFinalThreshold()) {
                    isFollowed(tally, step, check);
                }
            })
            .onTransition(UpdateKeys.IMPL, (change, check) -> {
                if (Shown.wonEndorsement(Shown.to(change)) && !Shown.wonEndorsement(Shown.from(change))) {
                    EndorsementTally tally = EndorsementTally.in(change.step());
                    check.that(
                            tally != null && tally.candidate().equals(change.key()),
                            () -> change.key() + " became " + change.to() + " " + Shown.when(change.step())
                                    + ", where no tally can have found an endorsement of it.");
                }
            });

    static final Requirement U11 = Requirement.named(
                    "U11",
                    "The final tally asks for 51%. A candidacy sees at most two tallies, and is over a stability window before the safety lag ends.")
            .onAction(Tick.class, (tick, step, check) -> {
                EndorsementTally tally = EndorsementTally.in(step);
                if (tally != null && tally.turnsOnFinalThreshold()) {
                    isFollowed(tally, step, check);
                }
                keepsItsSafetyLag(step, check);
            })
            .onTransition(UpdateKeys.IMPL, Scheduling::expiresAtItsFinalTally);

    private Scheduling() {}

    private static void isFollowed(EndorsementTally tally, Step tick, Check check) {
        boolean schedules = tally.schedules();
        if (schedules && !tally.surelyHeld(tick)) {
            check.unchecked();
            return;
        }
        Status shown = Shown.after(tick, tally.candidate());
        check.that(
                Shown.wonEndorsement(shown) == schedules,
                () -> tally + " Yet " + tally.candidate() + " is " + Shown.word(shown) + ".");
    }

    private static void expiresAtItsFinalTally(Transition change, Check check) {
        if (Shown.to(change) != Status.ACTIVATION_EXPIRED) {
            return;
        } else if (Shown.from(change) != Status.BEING_ENDORSED) {
            check.unchecked();
            return;
        }
        Step step = change.step();
        long finalTally = Shown.number(step.before(UpdateKeys.SAFETY_LAG_END))
                - Epochs.of(step).window();
        check.that(
                finalTally <= step.timeAfter(),
                () -> change.key() + " expired " + Shown.when(step) + ", before its final tally at slot " + finalTally
                        + ".");
    }

    private static void keepsItsSafetyLag(Step tick, Check check) {
        Lineup lineup = Lineup.after(tick);
        Contender candidate = lineup.candidate();
        Value shown = tick.after(UpdateKeys.SAFETY_LAG_END);
        if (candidate == null && shown == null) {
            return;
        } else if (candidate == null || shown == null) {
            check.fail(
                    candidate == null
                            ? "There is a safetyLagEnd, and no candidate."
                            : candidate + " has no safetyLagEnd.");
            return;
        }
        long end = shown.asLong();
        Epochs epochs = Epochs.of(tick);
        check.that(
                tick.timeAfter() < end - epochs.window(),
                () -> candidate + " is still the candidate at slot " + tick.timeAfter()
                        + ". Its final tally was at slot " + (end - epochs.window()) + ".");
        if (lineup.candidacyBegan() == tick) {
            long epoch = end - epochs.length();
            check.that(
                    epochs.startAfter(epoch - 1) == epoch
                            && epochs.startAfter(tick.firstSlot()) <= epoch
                            && epoch <= epochs.startAfter(tick.timeAfter()),
                    () -> candidate + " was promoted " + Shown.when(tick) + ". Its safetyLagEnd of " + end
                            + " is not the second epoch start after that.");
        } else if (tick.changed(UpdateKeys.SAFETY_LAG_END)) {
            check.fail("The safetyLagEnd of " + candidate + " moved from " + tick.before(UpdateKeys.SAFETY_LAG_END)
                    + " to " + end + ".");
        }
    }
}
