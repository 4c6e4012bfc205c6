package dev.chainstep.benchmarks;

import com.google.common.base.Splitter;
import dev.chainstep.properties.Progress;
import dev.chainstep.properties.Suite;
import dev.chainstep.sut.SutFactory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;

/** The shrinking challenge beside Hypothesis, and what a slow SUT gets. The counts are the same on any machine. */
final class ShrinkSection {
    private static final int SEEDS = 20;
    private static final int STEPS_TO_SPEND = 1200;
    private static final int SHORT = 25;

    private ShrinkSection() {}

    static List<Table> measure(Effort effort) throws IOException, InterruptedException {
        int seeds = effort.count(SEEDS);
        Table problems = new Table("problem", "smallest, of " + seeds, "calls", "Hypothesis: smallest", "calls");
        List<Double> ratios = new ArrayList<>();
        for (String line : Hypothesis.run(Path.of("benchmarks/challenge.py"), seeds)
                .lines()
                .toList()) {
            List<String> theirs = Splitter.on(' ').splitToList(line);
            Challenge<?> challenge = Challenge.all().stream()
                    .filter(each -> each.name().equals(theirs.get(0)))
                    .findFirst()
                    .orElseThrow();
            List<Challenge.End> ends =
                    LongStream.rangeClosed(1, seeds).mapToObj(challenge::shrink).toList();
            double calls =
                    ends.stream().mapToInt(Challenge.End::calls).average().orElseThrow();
            double theirCalls = Double.parseDouble(theirs.get(2));
            ratios.add(calls / theirCalls);
            problems.row(
                    challenge.name(),
                    Long.toString(ends.stream().filter(Challenge.End::smallest).count()),
                    Table.number(calls),
                    theirs.get(1),
                    Table.number(theirCalls));
        }
        Table figures = Table.ofFigures();
        figures.atMost(
                "our calls for one of Hypothesis, geometric mean", Samples.geometricMean(ratios, ratio -> ratio), 1);
        figures.atLeast(
                Table.format(
                        "share of `update`'s failures at %d steps or fewer after %,d SUT steps", SHORT, STEPS_TO_SPEND),
                shareShortInTime(effort),
                0.9);
        return List.of(problems, figures);
    }

    static double shareShortInTime(Effort effort) {
        Subject<?, ?> update = Subject.update();
        return update.faults(effort).stream()
                .flatMapToInt(fault -> LongStream.rangeClosed(1, effort.count(FaultSection.SEEDS))
                        .mapToInt(seed -> lengthInTime(update.suite(), fault, seed) <= SHORT ? 1 : 0))
                .average()
                .orElseThrow();
    }

    /** The search has the first instance of the SUT, and shrinking the second. */
    private static <C extends Record> int lengthInTime(Suite<C, ?> suite, String fault, long seed) {
        SutFactory<C> nodes = suite.withFaults(fault).parts().sutFactory();
        Progress progress = new Progress();
        AtomicInteger opened = new AtomicInteger();
        return suite.withSut(() -> opened.getAndIncrement() == 0
                        ? nodes.open()
                        : new MeteredSut<>(nodes.open(), STEPS_TO_SPEND, progress))
                .run(Subject.options(seed).withTraces(10_000).withProgress(progress))
                .findings()
                .get(0)
                .length();
    }
}
