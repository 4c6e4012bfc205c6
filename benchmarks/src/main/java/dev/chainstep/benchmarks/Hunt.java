package dev.chainstep.benchmarks;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import dev.chainstep.model.ClockOperation;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.sut.SutFactory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;

/**
 * One search for one fault. If it was not found, steps and lengths are infinite.
 *
 * @param slotLength the shrunk length when each tick counts as its slots
 */
record Hunt(double steps, double findSeconds, double shrinkSeconds, double length, double slotLength) {
    private static final int MOST_TRACES = 2000;

    static <C extends Record> Hunt of(Suite<C, ?> suite, String fault, long seed, boolean shrink) {
        SutFactory<C> nodes = suite.withFaults(fault).parts().sutFactory();
        List<MeteredSut<C>> meters = new CopyOnWriteArrayList<>();
        RunOptions options = Subject.options(seed).withTraces(MOST_TRACES);
        SystemResult result = suite.withSut(() -> {
                    MeteredSut<C> node = new MeteredSut<>(nodes.open());
                    meters.add(node);
                    return node;
                })
                .run(shrink ? options : options.withShrinkTime(Duration.ZERO));
        checkState(result.noVerdict() == null, "%s: %s", fault, result.noVerdict());
        if (result.passed()) {
            double never = Double.POSITIVE_INFINITY;
            return new Hunt(never, meters.get(0).seconds(), 0, never, never);
        }
        Finding finding = result.findings().get(0);
        double slots = requireNonNull(finding.evidence()).operations().stream()
                .mapToDouble(operation -> operation instanceof ClockOperation tick ? (double) tick.elapsed() : 1)
                .sum();
        return new Hunt(
                (double) finding.foundAfterSteps(),
                meters.get(0).seconds(),
                meters.get(1).seconds(),
                finding.length(),
                slots);
    }

    /** For the seeds from 1 to this one. */
    static List<Hunt> forSeeds(Suite<?, ?> suite, String fault, int seeds, boolean shrink) {
        return IntStream.rangeClosed(1, seeds)
                .mapToObj(seed -> of(suite, fault, seed, shrink))
                .toList();
    }
}
