package dev.chainstep.properties.update.requirements;

import com.google.common.math.LongMath;
import dev.chainstep.model.Key;
import dev.chainstep.model.update.UpdateKeys;
import dev.chainstep.model.update.UpdateOperation.Endorse;
import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.invariant.Transition;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The epochs, cutoffs, endorsements, stability windows and voting periods of a branch. */
final class TimelineMarks {
    /** Only the last ones are marked, since a tick can pass billions. */
    private static final int MOST_EPOCHS = 200;

    private final List<Narrator.Mark> marks = new ArrayList<>();
    private final Step tip;
    private final Epochs epochs;

    private TimelineMarks(Step tip) {
        this.tip = tip;
        epochs = Epochs.of(tip);
    }

    static List<Narrator.Mark> of(Branch branch) {
        TimelineMarks timeline = new TimelineMarks(branch.tip());
        timeline.markEpochs();
        for (Step step : branch.steps()) {
            timeline.markEndorsement(step);
            for (Transition change : step.transitions()) {
                if (change.key().pattern() == UpdateKeys.SIP || change.key().pattern() == UpdateKeys.IMPL) {
                    timeline.mark(change);
                }
            }
        }
        return timeline.marks;
    }

    private void markEpochs() {
        long count = (tip.timeAfter() - epochs.start()) / epochs.length() + 1;
        for (long epoch = Math.max(0, count - MOST_EPOCHS); epoch < count; epoch++) {
            long start = epochs.start() + epoch * epochs.length();
            add(null, "epoch", start, start, "epoch " + epoch + " starts");
            long cutoff = start + epochs.length() - 2 * epochs.window();
            add(
                    null,
                    "cutoff",
                    cutoff,
                    cutoff,
                    "endorsements from here on miss the tally at slot " + (cutoff + epochs.window()));
        }
    }

    private void markEndorsement(Step step) {
        Contender candidate = step.operation() instanceof Endorse && step.accepted()
                ? Lineup.before(step).candidate()
                : null;
        if (candidate != null) {
            long tally = epochs.tallyAfter(step.timeAfter());
            long cutoff = tally - epochs.window();
            boolean late = step.timeAfter() >= cutoff;
            marks.add(Narrator.Mark.at(
                    step,
                    candidate.key(),
                    late ? "late endorsement" : "endorsement",
                    "slot " + step.timeAfter() + (late ? " is not before" : " is before") + " the cutoff, slot "
                            + cutoff + ", of the tally at slot " + tally));
        }
    }

    private void mark(Transition change) {
        Revelation revelation = Revelation.of(change);
        if (revelation == null) {
            return;
        } else if (change.from() == null) {
            window(change.key(), revelation.slot(), "the revelation becomes stable");
            if (Shown.verdict(Shown.after(tip, change.key())) == null) {
                periods(change.key(), revelation, revelation.periodTalliedAfter(tip.timeAfter()));
            }
        } else if (Shown.newVerdict(change) != null) {
            VoteTally tally = Ballots.tallyOf(change.step(), change.key());
            periods(
                    change.key(),
                    revelation,
                    tally != null
                            ? tally.period()
                            : revelation.periodTalliedAfter(change.step().timeBefore()));
        }
    }

    private void periods(Key proposal, Revelation revelation, long last) {
        for (long period = 1; period <= Math.min(last, revelation.config().maxVotingPeriods()); period++) {
            add(
                    proposal,
                    "voting period",
                    revelation.periodStart(period),
                    revelation.periodEnd(period),
                    "voting period " + period);
            window(proposal, revelation.periodEnd(period), "the end of period " + period + " becomes stable");
        }
    }

    private void window(Key lane, long from, String text) {
        add(lane, "stability window", from, LongMath.saturatedAdd(from, epochs.window()), text);
    }

    private void add(@Nullable Key lane, String kind, long from, long to, String text) {
        if (from <= tip.timeAfter()) {
            marks.add(new Narrator.Mark(lane, kind, from, Math.min(to, tip.timeAfter()), text));
        }
    }
}
