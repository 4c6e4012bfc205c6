package dev.chainstep.properties.update.requirements;

import static java.util.Objects.requireNonNull;

import dev.chainstep.model.Key;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Value;
import dev.chainstep.model.update.Status;
import dev.chainstep.model.update.UpdateConfig;
import dev.chainstep.model.update.UpdateKeys;
import dev.chainstep.model.update.UpdateOperation.Reveal;
import dev.chainstep.model.update.UpdateOperation.Submit;
import dev.chainstep.model.update.UpdateOperation.SubmitImpl;
import dev.chainstep.model.update.UpdateOperation.SubmitSip;
import dev.chainstep.model.update.UpdateOperation.Tick;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.invariant.Check;
import dev.chainstep.properties.invariant.Fragment;
import dev.chainstep.properties.invariant.Requirement;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.invariant.Transition;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** U1 and U2: statuses change as they may, and settle when they should. */
final class StateReporting {
    static final Requirement U1 = Requirement.named("U1", "Every status change is an allowed one, and has its cause.")
            .onTransition(UpdateKeys.SIP_COMMIT, (change, check) -> isAllowed(change, StatusGraph.COMMIT, check))
            .onTransition(UpdateKeys.IMPL_COMMIT, (change, check) -> isAllowed(change, StatusGraph.COMMIT, check))
            .onTransition(UpdateKeys.SIP, (change, check) -> isAllowed(change, StatusGraph.SIP, check))
            .onTransition(UpdateKeys.IMPL, (change, check) -> isAllowed(change, StatusGraph.IMPL, check))
            .onAction(Submit.class, (submit, step, check) -> shows(step, Status.SUBMITTED, check))
            .onAction(Reveal.class, (reveal, step, check) -> shows(step, Status.REVEALED, check))
            .onAction(Tick.class, StateReporting::movesTheSlot);

    static final Requirement U2 = Requirement.named(
                    "U2", "A commit, a revelation and a verdict each become stable after exactly the stability window.")
            .onTransition(UpdateKeys.SIP_COMMIT, StateReporting::lastedTheWindow)
            .onTransition(UpdateKeys.IMPL_COMMIT, StateReporting::lastedTheWindow)
            .onTransition(UpdateKeys.SIP, StateReporting::lastedTheWindow)
            .onTransition(UpdateKeys.IMPL, StateReporting::lastedTheWindow)
            .onAction(Tick.class, (tick, step, check) -> noneOutlastsTheWindow(step, check));

    private static final int RECENT_STEPS = 32;

    private StateReporting() {}

    /** The one key that an operation may change, if there is one. */
    static @Nullable Key ownKey(Operation operation) {
        if (operation instanceof SubmitSip || operation instanceof SubmitImpl) {
            return Shown.commitOf((Submit) operation);
        }
        return operation instanceof Reveal reveal ? Shown.keyOf(reveal) : null;
    }

    private static void isAllowed(Transition change, StatusGraph graph, Check check) {
        Step step = change.step();
        if (change.from() == null) {
            check.that(
                    step.accepted() && change.key().equals(ownKey(step.operation())),
                    () -> change.key() + " appeared, and no action of its own was accepted.");
            return;
        }
        Status from = Shown.from(change);
        Status to = Shown.to(change);
        long elapsed = step.timeAfter() - step.timeBefore();
        check.that(
                from != null && to != null && graph.reachesWithin(from, to, elapsed),
                () -> change + " cannot happen in " + elapsed + (elapsed == 1 ? " slot." : " slots."));
        if (step.spansSeveralSlots()) {
            check.unchecked();
        }
    }

    private static void shows(Step step, Status expected, Check check) {
        if (step.accepted()) {
            Key key = requireNonNull(ownKey(step.operation()));
            Value shown = step.after(key);
            check.that(
                    expected.value().equals(shown),
                    () -> "The action was accepted, and " + key + " is " + Objects.toString(shown, "absent")
                            + " instead of " + Shown.word(expected) + ".");
        }
    }

    private static void movesTheSlot(Tick tick, Step step, Check check) {
        long shown = Shown.number(step.after(UpdateKeys.SLOT));
        check.that(
                shown == step.timeBefore() + tick.slots(),
                () -> "A tick of " + tick.slots() + " from slot " + step.timeBefore() + " shows slot " + shown + ".");
    }

    private static void lastedTheWindow(Transition change, Check check) {
        Step step = change.step();
        long window = step.config(UpdateConfig.class).stabilityWindow();
        if (Shown.isUnstable(Shown.from(change))) {
            Fragment<Value> unstable = change.ended();
            check.that(
                    unstable.mayHaveLasted(window),
                    () -> change.key() + " became " + change.from() + " " + Shown.when(unstable.began()) + " and "
                            + change.to() + " " + Shown.when(step) + ". The stability window is " + window + ".");
        }
        Status verdict = step.spansSeveralSlots() ? Shown.newVerdict(change) : null;
        if (verdict != null && (verdict != Status.APPROVED || change.key().pattern() == UpdateKeys.SIP)) {
            VoteTally tally = Ballots.tallyOf(step, change.key());
            if (tally != null && tally.verdict() == verdict) {
                check.that(
                        Shown.isUnstable(Shown.to(change)) == (step.timeAfter() - tally.slot() < window),
                        () -> change.key() + " had its verdict at slot " + tally.slot() + ", and is " + change.to()
                                + " at slot " + step.timeAfter() + ". The stability window is " + window + ".");
            }
        }
    }

    /** Looks at the steps whose window this tick has run out, so that each step is looked at once. */
    private static void noneOutlastsTheWindow(Step tick, Check check) {
        long window = tick.config(UpdateConfig.class).stabilityWindow();
        Branch branch = tick.branch();
        for (int position = firstEndingAfter(tick.timeBefore() - window, tick);
                branch.at(position).timeAfter() <= tick.timeAfter() - window;
                position++) {
            List<Transition> changes = branch.at(position).transitions();
            for (int i = 0; i < changes.size(); i++) {
                Transition began = changes.get(i);
                if (Shown.isUnstable(Shown.to(began))) {
                    check.that(
                            tick.latestTransition(began.key()) != began,
                            () -> began.key() + " became " + began.to() + " " + Shown.when(began.step())
                                    + ", and still is at slot " + tick.timeAfter() + ". The stability window is "
                                    + window + ".");
                }
            }
        }
    }

    private static int firstEndingAfter(long slot, Step last) {
        int high = last.position();
        // It is nearly always one of the last few, which a walk finds sooner than a search.
        for (int walked = 0; walked < RECENT_STEPS && high > 0; walked++, high--) {
            if (last.branch().at(high - 1).timeAfter() <= slot) {
                return high;
            }
        }
        int low = 0;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (last.branch().at(middle).timeAfter() > slot) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }
}
