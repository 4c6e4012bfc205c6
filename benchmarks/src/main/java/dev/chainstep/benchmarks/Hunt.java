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

    static Hunt of(Suite<?, ?> suite, String fault, long seed) {
        return of(
                suite.withFaults(fault),
                Subject.options(seed).withTraces(MOST_TRACES),
                Long.MAX_VALUE,
                Double.MAX_VALUE);
    }

    /** Does not shrink. */
    static Hunt within(Suite<?, ?> faulty, RunOptions options, long steps, double seconds) {
        return of(faulty, options.withTraces(Long.MAX_VALUE).withShrinkTime(Duration.ZERO), steps, seconds);
    }

    private static <C extends Record> Hunt of(Suite<C, ?> faulty, RunOptions options, long steps, double seconds) {
        SutFactory<C> nodes = faulty.parts().sutFactory();
        List<MeteredSut<C>> meters = new CopyOnWriteArrayList<>();
        SystemResult result = faulty.withSut(() -> {
                    MeteredSut<C> node = new MeteredSut<>(nodes.open(), steps, seconds);
                    meters.add(node);
                    return node;
                })
                .run(options);
        checkState(result.noVerdict() == null || result.noVerdict().contains(MeteredSut.SPENT), "%s", result);
        if (result.findings().isEmpty()) {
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
                meters.stream().skip(1).mapToDouble(MeteredSut::seconds).sum(),
                finding.length(),
                slots);
    }

    /** For the seeds from 1 to this one. */
    static List<Hunt> forSeeds(Suite<?, ?> suite, String fault, int seeds) {
        return IntStream.rangeClosed(1, seeds)
                .mapToObj(seed -> of(suite, fault, seed))
                .toList();
    }
}
