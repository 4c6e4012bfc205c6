package dev.chainstep.benchmarks;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.invariant.SecondRun;
import dev.chainstep.properties.report.SystemResult;
import java.time.Duration;
import java.util.function.Supplier;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.state.ActionChain;

/** The step rates that are measured alike for every system. Each is the median of rounds with different seeds. */
final class Rates {
    private static final int ROUNDS = 3;
    private static final double ROUND_SECONDS = 1;
    private static final double WARM_UP_SECONDS = 25;

    private final Subject<?, ?> subject;
    private final Effort effort;
    private final Table table;

    Rates(Subject<?, ?> subject, Effort effort, Table table) {
        this.subject = subject;
        this.effort = effort;
        this.table = table;
        Subject.check(subject.suite(), Subject.plain(0).withTime(effort.seconds(WARM_UP_SECONDS)));
    }

    /** Steps per CPU second of {@code check()} on one thread. */
    double of(Suite<?, ?> suite) {
        return of(suite, 1, Clock.PROCESS_CPU);
    }

    /** With every per-step invariant, and none of the properties that need a second run. */
    double withoutSecondRuns(Suite<?, ?> suite) {
        Suite<?, ?> plain = suite;
        for (SecondRun property : suite.parts().judging().secondRuns()) {
            // Without C1 and C2 there would be no rollbacks and restarts either.
            plain = plain.withoutProperty(property.id()).withSecondRuns(property.sampledEvery(Integer.MAX_VALUE));
        }
        return of(plain);
    }

    /** The rows for both doors, the baseline, threads and long traces. */
    void addCommonRows() {
        Suite<?, ?> suite = subject.suite();
        table.figure("steps per CPU s, `check()` as shipped, with second runs", of(suite));
        table.atLeast(
                "two threads against one, in steps per second",
                of(suite, 2, Clock.WALL) / of(suite, 1, Clock.WALL),
                1.8);
        table.atMost(
                "cost of a step in 10,000-step traces against 1,000-step traces",
                of(suite.withSteps(effort.size(1_000))) / of(suite.withSteps(effort.size(10_000))),
                2);
        table.figure("steps per CPU s, `chains()` in a `@Property`", ofProperty(() -> suite.chains(Subject.plain(0))));
        table.figure("steps per CPU s, the baseline, which has no invariants", ofProperty(subject::baseline));
    }

    @CanIgnoreReturnValue
    static double ofProperty(Supplier<Arbitrary<? extends ActionChain<?>>> chains, long seed, Duration time) {
        double began = Clock.PROCESS_CPU.now();
        PropertyRun run = PropertyRun.of(chains, seed, time, Duration.ZERO);
        if (run.failure != null) {
            throw new IllegalStateException("a right node failed", run.failure);
        }
        return run.steps / (Clock.PROCESS_CPU.now() - began);
    }

    private double ofProperty(Supplier<Arbitrary<? extends ActionChain<?>>> chains) {
        ofProperty(chains, 0, effort.seconds(3 * ROUND_SECONDS));
        return Samples.median(effort.count(ROUNDS), seed -> ofProperty(chains, seed, effort.seconds(ROUND_SECONDS)));
    }

    private double of(Suite<?, ?> suite, int threads, Clock clock) {
        return Samples.median(effort.count(ROUNDS), seed -> {
            double began = clock.now();
            SystemResult result = Subject.check(
                    suite, Subject.plain(seed).withThreads(threads).withTime(effort.seconds(ROUND_SECONDS)));
            return result.coverage().steps() / (clock.now() - began);
        });
    }
}
