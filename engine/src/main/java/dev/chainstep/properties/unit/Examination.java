package dev.chainstep.properties.unit;

import static dev.chainstep.properties.unit.UnitProperty.B1;
import static dev.chainstep.properties.unit.UnitProperty.B10;
import static dev.chainstep.properties.unit.UnitProperty.B2;
import static dev.chainstep.properties.unit.UnitProperty.B3;
import static dev.chainstep.properties.unit.UnitProperty.B4;
import static dev.chainstep.properties.unit.UnitProperty.B5;
import static dev.chainstep.properties.unit.UnitProperty.B6;
import static dev.chainstep.properties.unit.UnitProperty.B9;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.model.Observation;
import dev.chainstep.properties.unit.UnitFailure.Difference;
import dev.chainstep.simulator.unit.Snapshot;
import dev.chainstep.sut.unit.Layout;
import dev.chainstep.sut.unit.Shard;
import io.vavr.collection.Vector;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** All the properties, on the fixture of a rig. */
final class Examination {
    /** The count of the run that a golden file records, and that B2 starts from. */
    static final int USUAL_SHARDS = 4;

    private final Settings settings;
    private final Rig rig;
    private final Tally tally;
    private final Runs runs;

    private Examination(Settings settings, Rig rig, Tally tally) {
        this.settings = settings;
        this.rig = rig;
        this.tally = tally;
        runs = new Runs(settings, rig);
    }

    static Examination of(Settings settings, Sample sample, Tally tally, Consumer<Examination> job) {
        try (Rig rig = sample.rigs().apply(settings, sample.json())) {
            Examination examination = new Examination(settings, rig, tally);
            if (!examination.runs.watch(() -> job.accept(examination))) {
                tally.judged.clear();
            }
            return examination;
        }
    }

    List<Violation> violations() {
        return runs.violations();
    }

    Snapshot cleanStores() {
        return runs.clean(USUAL_SHARDS).stores();
    }

    void checkAll(Depth depth) {
        if (!cleanRunsFinish(Shard.COUNTS) || !isRepeatable()) {
            tally.judged.clear();
        } else if (Shard.COUNTS.stream().noneMatch(count -> runs.clean(count).wrote())) {
            tally.idleFixtures++;
        } else {
            tally.judged.clear();
            tally.sawCommits &= rig.seesCommits();
            tally.lostMemory &= rig.losesMemory();
            noteNamespaces();
            tally.judged.addAll(List.of(B2, B5, B9, B10));
            noteIgnoredCount();
            compareCounts(Shard.COUNTS);
            rerunWhenComplete();
            crash(depth, B10);
        }
    }

    /** Does no more than it takes to see a violation again. */
    void recheck(Violation violation, Depth depth) {
        int shards = violation.history().shards();
        if (!cleanRunsFinish(List.of(1, shards))) {
            return;
        }
        switch (violation.property()) {
            case B1 -> isRepeatable();
            case B2 -> rerunWhenComplete();
            case B5 -> compareCounts(List.of(shards));
            case B3, B4, B6 -> {
                // A new search may find a plainer history, but costs a process too many kills.
                if (settings.canRewind()) {
                    crash(depth.only(shards), violation.property());
                } else {
                    new Recovery(settings, runs)
                            .again(violation, violation.history())
                            .ifPresent(runs::report);
                }
            }
            case B9, B10 -> runs.run(violation.history(), null, Observer.NONE);
        }
    }

    private boolean cleanRunsFinish(List<Integer> counts) {
        for (int shards : counts) {
            Runs.Ending ending = runs.clean(shards);
            if (ending.thrown() != null) {
                History history = History.clean(shards);
                runs.report(Violation.thrown(history.testing(settings), history, ending.place(), ending.thrown()));
                return false;
            }
        }
        return true;
    }

    /** Every other property compares runs, which means nothing unless equal runs end alike. */
    @CanIgnoreReturnValue
    private boolean isRepeatable() {
        History history = History.clean(USUAL_SHARDS);
        Snapshot first = cleanStores();
        Runs.Ending second = runs.run(history, null, Observer.NONE);
        List<Difference> differences = settings.mask.differences(first, second.stores());
        if (second.thrown() != null) {
            runs.report(Violation.thrown(B1, history, second.place(), second.thrown()));
        } else if (!differences.isEmpty()) {
            String where = "two clean runs at " + History.shards(USUAL_SHARDS)
                    + " end differently (leave out what may differ with --ignore or ignoring)";
            runs.report(Violation.differing(B1, history, where, "first", "second", differences));
        }
        return !runs.broke(B1);
    }

    private void noteNamespaces() {
        rig.reset();
        Snapshot start = rig.snapshot();
        cleanStores().stores().forEach((store, end) -> {
            Stream.of(start.named(store), end)
                    .forEach(contents -> contents.forEach((key, value) -> {
                        if (settings.layout.keyByte(key) != Layout.GLOBAL) {
                            tally.sharded.add(key.segment(0));
                        }
                    }));
            start.named(store).diff(end, (key, before, after) -> tally.written.add(key.segment(0)));
        });
    }

    private void noteIgnoredCount() {
        for (int shards : Shard.COUNTS) {
            int total = runs.clean(shards).total();
            if (total != shards && tally.ignoredCount == null) {
                tally.ignoredCount = "asked for " + History.shards(shards) + ", the unit ran " + total;
            }
        }
    }

    private void compareCounts(List<Integer> counts) {
        for (int shards : settings.wants(B5) ? counts : List.<Integer>of()) {
            List<Difference> differences = settings.mask.differences(
                    runs.clean(1).stores(), runs.clean(shards).stores());
            if (!differences.isEmpty()) {
                String other = History.shards(shards);
                runs.report(Violation.differing(
                        B5,
                        History.clean(shards),
                        "1 shard and " + other + " end differently",
                        "1 shard",
                        other,
                        differences));
                return;
            }
        }
    }

    private void rerunWhenComplete() {
        if (!settings.wants(B2)) {
            return;
        }
        History history = History.clean(USUAL_SHARDS);
        runs.run(history, null, Observer.NONE);
        // Its own count first, which is the plainer failure.
        for (int shards : Vector.ofAll(Shard.COUNTS).prepend(USUAL_SHARDS).distinct()) {
            Snapshot complete = rig.snapshot();
            Map<List<Object>, Difference> deltas = new LinkedHashMap<>();
            Runs.Ending ending = runs.unjudged(shards, new Observer() {
                @Override
                public void committed(Place place, String store, Observation written, Snapshot after) {
                    written.forEach((key, value) -> {
                        if (!settings.mask.hides(store, key)) {
                            deltas.putIfAbsent(
                                    List.of(store, key),
                                    new Difference(
                                            store, key, complete.named(store).get(key), value));
                        }
                    });
                }
            });
            String rerun = "a new lifecycle at " + History.shards(shards);
            if (ending.thrown() != null) {
                runs.report(Violation.thrown(B2, history, "in " + rerun + ", " + ending.place(), ending.thrown()));
                return;
            } else if (!deltas.isEmpty()) {
                runs.report(Violation.differing(
                        B2,
                        history,
                        "after " + history + ", " + rerun + " writes again",
                        "was",
                        "wrote",
                        List.copyOf(deltas.values())));
                return;
            }
        }
    }

    /** Each of B3, B4 and B6 contains the one before, so it is only judged if that held. */
    private void crash(Depth depth, UnitProperty upTo) {
        Predicate<UnitProperty> wanted = property -> settings.wants(property) && property.compareTo(upTo) <= 0;
        if (Stream.of(B3, B4, B6).noneMatch(wanted)) {
            return;
        }
        CrashSearch search = new CrashSearch(settings, rig, runs, depth, tally);
        tally.judged.add(B3);
        if (!search.singleCrashes(wanted.test(B3))) {
            return;
        }
        tally.judged.add(B4);
        if (wanted.test(B4) && !search.repeatedCrashes()) {
            return;
        }
        if (wanted.test(B6) && search.changedCounts()) {
            tally.judged.add(B6);
        }
    }
}
