package dev.chainstep.properties.unit;

import com.google.common.base.Joiner;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.chainstep.properties.unit.UnitSummary.Verdict;
import dev.chainstep.sut.Names;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What was checked over all fixtures, and so what each property's verdict is worth. */
final class Tally {
    /** A verdict, with what was checked or why nothing was. */
    record Line(Verdict verdict, String detail) {}

    private static final ImmutableSet<UnitProperty> CRASHES =
            ImmutableSet.of(UnitProperty.B3, UnitProperty.B4, UnitProperty.B6);

    int fixtures;
    int idleFixtures;
    int crashPoints;
    int failedPoints;
    long changedRestarts;
    boolean seeded;
    boolean sawCommits = true;
    boolean lostMemory = true;
    boolean everyRestartCount = true;
    Line golden = new Line(Verdict.NOT_CHECKED, "no golden file was given");

    /** Whether every store contents that any series of crashes can leave was restarted from. */
    boolean closed = true;

    /** The count above which only the largest generated fixture was crashed, or 0. */
    int deeperOnLargest;

    @Nullable
    String ignoredCount;

    @Nullable
    String cutShort;

    /** The namespaces that had a sharded key, and those that a clean run changed. */
    final Set<String> sharded = new TreeSet<>();

    final Set<String> written = new TreeSet<>();

    final Set<Integer> crashCounts = new TreeSet<>();

    /** The properties that were judged on the last fixture on which the unit wrote anything. */
    final Set<UnitProperty> judged = EnumSet.noneOf(UnitProperty.class);

    Line line(Settings settings, UnitProperty property, List<UnitFailure> failures) {
        for (UnitFailure failure : failures) {
            if (failure.property() == property) {
                return new Line(
                        Verdict.BROKEN,
                        property == UnitProperty.B3 && settings.options.keepGoing()
                                ? "at " + failedPoints + " of " + extent(settings, property)
                                : failure.where().lines().findFirst().orElse(""));
            }
        }
        if (!settings.wants(property)) {
            return new Line(Verdict.OPTED_OUT, settings.optOuts.get(property).get());
        } else if (cutShort != null) {
            return new Line(Verdict.NO_VERDICT, "the check was cut short");
        } else if (property == UnitProperty.B1) {
            return golden;
        } else if (!judged.contains(property)) {
            return failures.isEmpty()
                    ? new Line(Verdict.NO_VERDICT, "the unit wrote nothing that is compared; is it complete already?")
                    : new Line(Verdict.NOT_CHECKED, "another failure came first");
        } else if (ignoredCount != null && (property == UnitProperty.B5 || property == UnitProperty.B6)) {
            return new Line(Verdict.NO_VERDICT, ignoredCount + "; opt out if that is intended");
        } else if (!lostMemory && settings.notKilled.isEmpty() && CRASHES.contains(property)) {
            return new Line(
                    Verdict.NO_VERDICT, "it cannot be killed until it answers its fixture with \"reopens\":true");
        }
        return layoutMistake(settings)
                .filter(mistake -> property == UnitProperty.B9)
                .map(mistake -> new Line(Verdict.NO_VERDICT, mistake))
                .orElse(new Line(Verdict.HELD, extent(settings, property)));
    }

    /** Keys that a mistyped pattern misses would pass for accumulators, unless those are declared. */
    private Optional<String> layoutMistake(Settings settings) {
        if (sharded.isEmpty()) {
            return Optional.of("the layout matches no key in the stores");
        }
        return Sets.difference(settings.layout.namespaces(), sharded).stream()
                .filter(unmatched -> settings.accumulators.isEmpty())
                .flatMap(unmatched -> Names.meant(unmatched, Sets.difference(written, sharded)).stream())
                .findFirst()
                .map(meant -> "the layout misses the keys of " + meant + "; correct it, or declare the accumulators");
    }

    private String extent(Settings settings, UnitProperty property) {
        return switch (property) {
            case B2 -> sawCommits ? "" : "as far as dumps show";
            case B3 ->
                crashPoints + " crash points, at shard counts "
                        + Joiner.on(", ").join(crashCounts);
            case B4 -> closed ? "every series of crashes, at those counts" : "a sample of series of crashes";
            case B6 ->
                changedRestarts + " restarts, with "
                        + (everyRestartCount ? "every other count" : "a sample of the other counts");
            case B9 -> settings.accumulators.isEmpty() ? "any global state key counts as an accumulator" : "";
            case B10 -> settings.keepsCursor ? "the cursor may stay when the unit is complete" : "";
            case B1, B5 -> "";
        };
    }

    List<String> notes(Settings settings) {
        List<String> notes = new ArrayList<>();
        if (!settings.mask.describe().isEmpty()) {
            notes.add("not compared: " + settings.mask.describe());
        }
        if (deeperOnLargest > 0) {
            notes.add("above " + History.shards(deeperOnLargest) + ", only the largest fixture was crashed");
        }
        if (!sawCommits) {
            notes.add("not crashed between two commits of one phase: the unit does not report its commits");
        }
        settings.notKilled.ifPresent(why -> notes.add("a crash keeps its memory, since it is never killed: " + why));
        if (idleFixtures > 0) {
            notes.add("the unit wrote nothing on " + idleFixtures + " of the fixtures");
        }
        return notes;
    }
}
