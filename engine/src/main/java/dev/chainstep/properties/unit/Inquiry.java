package dev.chainstep.properties.unit;

import com.google.common.base.Ascii;
import com.google.common.hash.Hashing;
import dev.chainstep.model.Value;
import dev.chainstep.simulator.unit.Contents;
import dev.chainstep.sut.internal.json.AtomicFile;
import dev.chainstep.sut.internal.json.FileErrors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.function.Function;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.RandomGenerator;
import net.jqwik.api.Shrinkable;
import org.jspecify.annotations.Nullable;

/** One check from start to end: examines fixtures, shrinks the first failure, and sums up. */
final class Inquiry {
    /** As in a jqwik property with the default number of tries. */
    private static final int GENERATOR_SIZE = 1000;

    private final Settings settings;
    private final Tally tally = new Tally();
    private UnitSummary.Line golden = new UnitSummary.Line(Verdict.NOT_CHECKED, "no golden file was given");
    private OptionalLong usedSeed = OptionalLong.empty();

    Inquiry(Settings settings) {
        this.settings = settings;
    }

    UnitSummary of(Sample sample, @Nullable GoldenFile goldenFile) {
        Depth depth = Depth.full(settings);
        boolean update = goldenFile != null && GoldenFile.updateRequested();
        tally.fixtures++;
        Examination examination = examine(sample, depth, tally);
        List<Finding> findings = new ArrayList<>(examination.findings());
        if (goldenFile != null && settings.wants(UnitProperty.B1)) {
            judgeGolden(goldenFile, update, examination, findings);
        }
        if (examination.findings().isEmpty()) {
            return findings.isEmpty() ? summary(findings, List.of(), "") : failed(findings, sample, null, null);
        }
        return shrunk(findings, sample, depth, shrinker -> shrinker.dropEntities(sample));
    }

    private void judgeGolden(GoldenFile file, boolean update, Examination examination, List<Finding> findings) {
        boolean noCleanRun = tally.judged.isEmpty() && !findings.isEmpty();
        if (noCleanRun || (update && !findings.isEmpty())) {
            golden = new UnitSummary.Line(
                    Verdict.NOT_CHECKED, "another failure came first" + (update ? "; not rewritten" : ""));
        } else if (update) {
            file.write(examination.cleanStores());
            golden = new UnitSummary.Line(Verdict.NOT_CHECKED, "wrote " + file.path());
        } else {
            golden = new UnitSummary.Line(Verdict.HELD, file.path().toString());
            Optional.ofNullable(file.compare(examination.cleanStores())).ifPresent(findings::add);
        }
    }

    /** Needs a jqwik session. */
    UnitSummary ofAll(Arbitrary<Sample> fixtures, long seed) {
        usedSeed = OptionalLong.of(seed);
        Random random = new Random(seed);
        RandomGenerator<Sample> generator = fixtures.generator(GENERATOR_SIZE, true);
        Depth quick = Depth.quick(settings);
        Shrinkable<Sample> largest = null;
        int largestSize = -1;
        for (int left = settings.tries.orElse(settings.isFast() ? 100 : 10); left > 0; left--) {
            Shrinkable<Sample> drawn = generator.next(random);
            int idleBefore = tally.idleFixtures;
            tally.fixtures++;
            Examination examination = examine(drawn.value(), quick, tally);
            if (!examination.findings().isEmpty()) {
                return shrunk(examination.findings(), drawn, quick);
            }
            int size = examination.cleanStores().stores().values().stream()
                    .mapToInt(Contents::size)
                    .sum();
            if (size > largestSize && tally.idleFixtures == idleBefore) {
                largest = drawn;
                largestSize = size;
            }
        }
        Depth full = Depth.full(settings);
        if (largest != null && !full.equals(quick)) {
            List<Finding> findings = examine(largest.value(), full, tally).findings();
            if (!findings.isEmpty()) {
                return shrunk(findings, largest, full);
            }
            tally.deeperOnLargest =
                    full.crashCounts().equals(quick.crashCounts()) ? 0 : Collections.max(quick.crashCounts());
        }
        return summary(List.of(), List.of(), "");
    }

    private Examination examine(Sample sample, Depth depth, Tally counted) {
        try (Rig rig = sample.open(settings)) {
            Examination examination = new Examination(settings, rig, counted);
            examination.checkAll(depth);
            return examination;
        }
    }

    private UnitSummary shrunk(List<Finding> findings, Shrinkable<Sample> drawn, Depth depth) {
        return shrunk(findings, drawn.value(), depth, shrinker -> shrinker.descend(drawn));
    }

    private UnitSummary shrunk(
            List<Finding> findings, Sample sample, Depth depth, Function<FixtureShrinker, Sample> strategy) {
        FixtureShrinker shrinker = new FixtureShrinker(settings, findings.get(0), depth);
        Sample smallest = shrinker.fails(sample) ? strategy.apply(shrinker) : null;
        String note = shrinker.inTime() ? null : "shrinking ran out of time";
        Finding again = smallest == null ? null : shrinker.recheck(smallest);
        if (again == null) {
            return failed(findings, sample, sample, "it did not always happen again, so the unit is flaky");
        }
        List<Finding> reported = new ArrayList<>(findings);
        reported.set(0, again);
        return failed(reported, sample, smallest, note);
    }

    /** @param smallest null if the failure is about the whole fixture */
    private UnitSummary failed(
            List<Finding> findings, Sample sample, @Nullable Sample smallest, @Nullable String note) {
        Finding first = findings.get(0);
        Value whole = sample.json();
        Value small = smallest == null ? null : smallest.json();
        List<String> footer = new ArrayList<>();
        Optional.ofNullable(note).ifPresent(footer::add);
        Optional<Path> file = small == null ? Optional.empty() : save(first, small, footer);
        usedSeed.ifPresent(seed -> footer.add("again:  -Dchainstep.seed=" + seed));
        List<UnitFailure> failures =
                new ArrayList<>(List.of(UnitFailure.of(first, small == null ? whole : small, file)));
        findings.stream().skip(1).forEach(other -> failures.add(UnitFailure.of(other, whole, Optional.empty())));
        String origin = small == null || small.equals(whole)
                ? ""
                : " (fixture shrunk from " + linesOf(whole) + " lines to " + linesOf(small) + ")";
        return summary(findings, failures, FailureText.write(settings.name, first, origin, small, footer));
    }

    private static long linesOf(Value fixture) {
        return FailureText.fixtureFile(fixture).lines().count();
    }

    private Optional<Path> save(Finding finding, Value fixture, List<String> footer) {
        String text = FailureText.fixtureFile(fixture);
        String name = "%s-%s-%.8s.json"
                .formatted(
                        Ascii.truncate(settings.name.replaceAll("[^\\w-]", "_"), 60, ""),
                        finding.property(),
                        Hashing.sha256().hashUnencodedChars(text));
        Optional<Path> file = settings.options.out().map(folder -> folder.resolve(name));
        try {
            if (file.isPresent()) {
                AtomicFile.write(file.get(), text);
                footer.add("saved:  " + file.get());
            }
            return file;
        } catch (IOException e) {
            footer.add("not saved: " + file.orElseThrow() + ": " + FileErrors.explain(e));
            return Optional.empty();
        }
    }

    private UnitSummary summary(List<Finding> findings, List<UnitFailure> failures, String failureText) {
        Verdicts verdicts = new Verdicts(settings, tally);
        String heading = settings.name + ": " + tally.fixtures + (tally.fixtures == 1 ? " fixture" : " fixtures")
                + (usedSeed.isEmpty() ? "" : ", seed " + usedSeed.getAsLong());
        Throwable cause = findings.isEmpty() ? null : findings.get(0).cause();
        return new UnitSummary(
                heading, verdicts.lines(findings, golden), verdicts.notes(), failures, failureText, cause);
    }
}
