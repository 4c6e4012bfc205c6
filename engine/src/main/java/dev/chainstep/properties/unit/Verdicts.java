package dev.chainstep.properties.unit;

import com.google.common.collect.ImmutableSet;
import io.vavr.collection.Vector;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Says for each property what a check proved, and what it left out. */
final class Verdicts {
    private static final ImmutableSet<UnitProperty> CRASHES =
            ImmutableSet.of(UnitProperty.B3, UnitProperty.B4, UnitProperty.B6);

    private final Settings settings;
    private final Tally tally;

    Verdicts(Settings settings, Tally tally) {
        this.settings = settings;
        this.tally = tally;
    }

    Map<UnitProperty, UnitSummary.Line> lines(List<Finding> findings, UnitSummary.Line golden) {
        Map<UnitProperty, UnitSummary.Line> lines = new EnumMap<>(UnitProperty.class);
        for (UnitProperty property : UnitProperty.values()) {
            lines.put(property, line(property, !findings.isEmpty(), golden));
        }
        for (Finding finding : findings) {
            String firstLine = finding.where().lines().findFirst().orElse("");
            lines.put(finding.property(), new UnitSummary.Line(Verdict.BROKEN, firstLine));
        }
        return lines;
    }

    private UnitSummary.Line line(UnitProperty property, boolean failed, UnitSummary.Line golden) {
        if (!settings.wants(property)) {
            return new UnitSummary.Line(
                    Verdict.OPTED_OUT, settings.optOuts.get(property).get());
        } else if (property == UnitProperty.B1) {
            return golden;
        } else if (!tally.judged.contains(property)) {
            return failed
                    ? new UnitSummary.Line(Verdict.NOT_CHECKED, "another failure came first")
                    : new UnitSummary.Line(Verdict.NO_VERDICT, "the unit wrote nothing; is it complete already?");
        } else if (tally.ignoredCount != null && (property == UnitProperty.B5 || property == UnitProperty.B6)) {
            return new UnitSummary.Line(Verdict.NO_VERDICT, tally.ignoredCount + "; opt out if that is intended");
        } else if (!tally.lostMemory && settings.notKilled.isEmpty() && CRASHES.contains(property)) {
            return new UnitSummary.Line(
                    Verdict.NO_VERDICT, "it cannot be killed until it answers its fixture with \"reopens\":true");
        } else if (!tally.sawShardedKey && property == UnitProperty.B9) {
            return new UnitSummary.Line(Verdict.NO_VERDICT, "the layout matches no key in the stores");
        }
        return new UnitSummary.Line(Verdict.HELD, extent(property));
    }

    private String extent(UnitProperty property) {
        return switch (property) {
            case B2 -> tally.sawCommits ? "" : "as far as dumps show";
            case B3 ->
                tally.crashPoints + " crash points, at shard counts "
                        + Vector.ofAll(tally.crashCounts).mkString(", ");
            case B4 -> tally.closed ? "every series of crashes, at those counts" : "a sample of series of crashes";
            case B6 ->
                tally.changedRestarts + " restarts, with " + (tally.everyRestartCount ? "every" : "a sample of the")
                        + " other count" + (tally.everyRestartCount ? "" : "s");
            case B9 -> settings.accumulators.isEmpty() ? "any global state key counts as an accumulator" : "";
            case B10 -> settings.keepsCursor ? "the cursor may stay when the unit is complete" : "";
            case B1, B5 -> "";
        };
    }

    List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (!settings.mask.describe().isEmpty()) {
            notes.add("not compared: " + settings.mask.describe());
        }
        if (tally.deeperOnLargest > 0) {
            notes.add("above " + History.shards(tally.deeperOnLargest) + ", only the largest fixture was crashed");
        }
        if (!tally.sawCommits) {
            notes.add("not crashed between two commits of one phase: the unit does not report its commits");
        }
        settings.notKilled.ifPresent(why -> notes.add("a crash keeps its memory, since it is never killed: " + why));
        if (tally.idleFixtures > 0) {
            notes.add("the unit wrote nothing on " + tally.idleFixtures + " of the fixtures");
        }
        return notes;
    }
}
