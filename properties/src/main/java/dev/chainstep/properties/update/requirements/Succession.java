package dev.chainstep.properties.update.requirements;

import static java.util.Objects.requireNonNull;

import dev.chainstep.model.update.Kind;
import dev.chainstep.model.update.Status;
import dev.chainstep.model.update.UpdateKeys;
import dev.chainstep.model.update.UpdateOperation.Tick;
import dev.chainstep.properties.invariant.Check;
import dev.chainstep.properties.invariant.Requirement;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.invariant.Transition;

/** U12, U13 and U17: when the current protocol changes, and to what. */
final class Succession {
    static final Requirement U12 = Requirement.named(
                    "U12",
                    "The protocol and its version change only at an epoch start, to the scheduled protocol, which is always activated a stability window after it was scheduled.")
            .onTransition(UpdateKeys.PROTOCOL.pattern(), (change, check) -> isAnActivation(change.step(), check))
            .onTransition(
                    UpdateKeys.VERSION.pattern(),
                    (change, check) -> check.that(
                            change.step().changed(UpdateKeys.PROTOCOL),
                            () -> "The version went from " + change.from() + " to " + change.to()
                                    + ", and the protocol stayed."))
            .onTransition(UpdateKeys.IMPL, Succession::movesOnTime)
            .onAction(Tick.class, (tick, step, check) -> {
                Contender scheduled = Lineup.before(step).scheduled();
                if (scheduled != null) {
                    long epoch = Epochs.of(step).startAfter(step.timeBefore());
                    Status shown = Shown.after(step, scheduled.key());
                    check.that(
                            shown == (epoch <= step.timeAfter() ? Status.ACTIVATED : Status.SCHEDULED),
                            () -> scheduled.key() + " was scheduled for slot " + epoch + ", and is " + Shown.word(shown)
                                    + " at slot " + step.timeAfter() + ".");
                }
            });

    static final Requirement U13 = Requirement.named("U13", "The version rises with each activation.")
            .onTransition(UpdateKeys.PROTOCOL.pattern(), (change, check) -> {
                long before = Shown.number(change.step().before(UpdateKeys.VERSION));
                long after = Shown.number(change.step().after(UpdateKeys.VERSION));
                check.that(after > before, () -> "Version " + after + " replaced version " + before + ".");
            });

    static final Requirement U17 = Requirement.named(
                    "U17",
                    "A candidate or scheduled protocol supersedes the current one by id and by version, so the activated protocols form one chain.")
            .onTransition(UpdateKeys.IMPL, (change, check) -> {
                Status status = Shown.to(change);
                if ((status == Status.BEING_ENDORSED || Shown.wonEndorsement(status))
                        && Revelation.kindOf(change) instanceof Kind.Protocol terms) {
                    Contender contender = new Contender(change.key(), terms, requireNonNull(status));
                    Step asOf = status == Status.ACTIVATED ? change.step().previous() : change.step();
                    check.that(
                            contender.supersedesCurrent(asOf),
                            () -> contender + " has the wrong predecessor. "
                                    + contender.predecessorAgainstCurrent(asOf));
                }
            });

    private Succession() {}

    private static void isAnActivation(Step step, Check check) {
        long id = Shown.number(step.after(UpdateKeys.PROTOCOL));
        Transition latest = id < 0 ? null : step.latestTransition(UpdateKeys.IMPL.key(id));
        if (latest == null || latest.step() != step || Shown.to(latest) != Status.ACTIVATED) {
            check.fail("The protocol became " + id + ", and no implementation of that id was activated.");
            return;
        }
        long version = Shown.number(step.after(UpdateKeys.VERSION));
        check.that(
                Revelation.kindOf(latest) instanceof Kind.Protocol terms
                        && terms.version().value() == version,
                () -> "The version became " + version + ", which is not that of " + latest.key() + ".");
        long replaced = Shown.number(step.before(UpdateKeys.PROTOCOL));
        check.that(
                replaced <= 0 || Shown.after(step, UpdateKeys.IMPL.key(replaced)) == Status.UNSUPPORTED,
                () -> "impl/" + replaced + " was replaced, and is not unsupported.");
    }

    private static void movesOnTime(Transition change, Check check) {
        Step step = change.step();
        Status to = Shown.to(change);
        if (to == Status.SCHEDULED) {
            Epochs epochs = Epochs.of(step);
            long tally = epochs.startAfter(step.timeAfter()) - epochs.window();
            check.that(
                    step.firstSlot() <= tally && tally <= step.timeAfter(),
                    () -> change.key() + " was scheduled " + Shown.when(step) + ". That epoch's tally is at slot "
                            + tally + ".");
        } else if (to == Status.ACTIVATED) {
            Epochs epochs = Epochs.of(step);
            long earliest = Shown.from(change) == Status.SCHEDULED
                    ? epochs.startAfter(step.timeBefore())
                    : epochs.tallyAfter(step.timeBefore()) + epochs.window();
            check.that(
                    earliest <= step.timeAfter(),
                    () -> change.key() + " was activated " + Shown.when(step) + ", before the epoch start at slot "
                            + earliest + ".");
            check.that(
                    Shown.number(step.after(UpdateKeys.PROTOCOL))
                            == change.key().id(0),
                    () -> change.key() + " was activated, and the protocol is " + step.after(UpdateKeys.PROTOCOL)
                            + ".");
        } else if (Shown.from(change) == Status.ACTIVATED) {
            check.that(
                    step.changed(UpdateKeys.PROTOCOL),
                    () -> change.key() + " became " + change.to() + " while it was the current protocol.");
        }
    }
}
