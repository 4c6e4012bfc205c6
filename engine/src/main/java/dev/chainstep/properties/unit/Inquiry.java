package dev.chainstep.properties.unit;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.unit.FixtureReproducer.Case;
import dev.chainstep.simulator.unit.Snapshot.Contents;
import dev.chainstep.sut.NoVerdictException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.RandomGenerator;

/** One check: examines fixtures until one fails, and hands that to the engine's investigation. */
final class Inquiry {
    /** As in a jqwik property with the default number of tries. */
    private static final int GENERATOR_SIZE = 1000;

    private final Settings settings;
    private final Tally tally = new Tally();
    private final List<Finding> findings = new ArrayList<>();
    private final List<UnitFailure> failures = new ArrayList<>();

    private Inquiry(Settings settings) {
        this.settings = settings;
    }

    static UnitSummary of(Settings settings, Consumer<Inquiry> search) {
        Inquiry inquiry = new Inquiry(settings);
        try {
            search.accept(inquiry);
        } catch (NoVerdictException e) {
            inquiry.tally.cutShort = String.valueOf(e.getMessage());
        }
        return new UnitSummary(settings, inquiry.tally, inquiry.findings, inquiry.failures);
    }

    void given(List<Given> fixtures) {
        for (int i = 0; i < fixtures.size() && findings.isEmpty(); i++) {
            Given given = fixtures.get(i);
            GoldenFile golden = given.golden() == null || !settings.wants(UnitProperty.B1)
                    ? null
                    : new GoldenFile(settings, given.golden());
            tally.fixtures++;
            Depth depth = Depth.full(settings);
            Examination examination = examine(given.sample(), depth, given.name());
            Violation differs = golden == null ? null : golden.judge(examination, tally);
            if (differs != null) {
                report(new Case(given.sample(), differs), depth, given.name(), false);
            }
        }
    }

    /** Needs a jqwik session. */
    void generated(Arbitrary<Sample> fixtures) {
        tally.seeded = true;
        Random random = new Random(settings.options.seed());
        RandomGenerator<Sample> generator = fixtures.generator(GENERATOR_SIZE, true);
        String name = "-Dchainstep.seed=" + settings.options.seed();
        Depth quick = Depth.quick(settings);
        Sample largest = null;
        int largestSize = -1;
        while (tally.fixtures < settings.tries.orElse(settings.isFast() ? 100 : 10)) {
            Sample sample = Sample.of(generator.next(random));
            int idleBefore = tally.idleFixtures;
            tally.fixtures++;
            Examination examination = examine(sample, quick, name);
            if (!findings.isEmpty()) {
                return;
            }
            int size = examination.cleanStores().stores().values().stream()
                    .mapToInt(Contents::size)
                    .sum();
            if (size > largestSize && tally.idleFixtures == idleBefore) {
                largest = sample;
                largestSize = size;
            }
        }
        Depth full = Depth.full(settings);
        if (largest != null && !full.equals(quick)) {
            examine(largest, full, name);
            tally.deeperOnLargest =
                    full.crashCounts().equals(quick.crashCounts()) ? 0 : Collections.max(quick.crashCounts());
        }
    }

    @CanIgnoreReturnValue
    private Examination examine(Sample sample, Depth depth, String name) {
        settings.options.progress().setActivity(settings.name + ": " + name);
        Examination examination = Examination.of(settings, sample, tally, all -> all.checkAll(depth));
        for (Violation violation : examination.violations()) {
            report(new Case(sample, violation), depth, name, findings.isEmpty() || settings.options.keepGoing());
        }
        return examination;
    }

    private void report(Case found, Depth depth, String name, boolean shrunk) {
        FixtureReproducer reproducer = new FixtureReproducer(settings, depth, found);
        Finding finding =
                shrunk ? reproducer.investigate(name, tally.crashPoints) : reproducer.asFound(name, tally.crashPoints);
        findings.add(finding);
        Case told = reproducer.told();
        failures.add(UnitFailure.of(told.violation(), told.sample().json(), Optional.ofNullable(finding.file())));
    }
}
