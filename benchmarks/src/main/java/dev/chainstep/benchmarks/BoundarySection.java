package dev.chainstep.benchmarks;

import dev.chainstep.model.boundary.BoundaryConfig;
import dev.chainstep.model.boundary.EpochPhase;
import dev.chainstep.model.boundary.UnitRun;
import dev.chainstep.model.boundary.rules.BoundaryModel;
import dev.chainstep.model.boundary.rules.Ledger;
import dev.chainstep.properties.boundary.LedgerConfigs;
import dev.chainstep.properties.unit.Fixture;
import dev.chainstep.properties.unit.UnitHarness;
import dev.chainstep.simulator.boundary.LedgerNode;
import dev.chainstep.simulator.boundary.LedgerUnits;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The boundary system's step rates, the crash search of its units, and one boundary of a large ledger. */
final class BoundarySection {
    /** CPU seconds of the whole process, and of the working thread alone. */
    private record Cost(double process, double thread) {}

    private BoundarySection() {}

    static Table measure(Effort effort) {
        Table table = Table.ofFigures();
        Subject<?, ?> subject = Subject.boundary();
        Rates rates = new Rates(subject, effort, table);
        table.figure(
                "steps per CPU s, `check()` with every per-step invariant", rates.withoutSecondRuns(subject.suite()));
        rates.addCommonRows();
        table.atMost(
                "CPU s for every crash point of the three units, 256 shards, 1,000 accounts",
                Samples.median(
                        effort.count(3),
                        seed -> crashEverywhere(LedgerConfigs.ofSize(effort.size(1_000), seed), effort.size(256))),
                10);
        List<Cost> smaller = IntStream.rangeClosed(1, effort.count(3))
                .mapToObj(seed -> oneBoundary(LedgerConfigs.ofSize(effort.size(100_000), seed)))
                .sorted(Comparator.comparingDouble(Cost::process))
                .toList();
        Cost small = smaller.get(smaller.size() / 2);
        Cost large = oneBoundary(LedgerConfigs.ofSize(effort.size(1_000_000), 1));
        table.figure("CPU s for one boundary of model and node, 100,000 accounts", small.process);
        table.row(
                "the same, a million accounts",
                Table.number(large.process),
                "ends under `-Xmx4g`",
                Table.verdict(true));
        table.atMost("a million accounts against 100,000", large.process / small.process, 13);
        table.figure("the same without the collector, which the smaller run hardly needs", large.thread / small.thread);
        return table;
    }

    private static double crashEverywhere(BoundaryConfig config, int shards) {
        LedgerNode node = new LedgerNode(Set.of());
        Bare<BoundaryConfig, Ledger> both = new Bare<>(new BoundaryModel(), node, config);
        return Clock.PROCESS_CPU.time(() -> {
            for (EpochPhase phase : EpochPhase.values()) {
                UnitHarness.of(
                                LedgerUnits.cursorKey(phase).segment(1),
                                LedgerUnits.LAYOUT,
                                LedgerUnits.factory(phase, config.epoch(), config, Set.of()))
                        .withAccumulators(LedgerUnits.ACCUMULATORS + "/**")
                        .crashingAt(shards)
                        .withoutSaving()
                        .run(Fixture.of(node.snapshot()))
                        .assertHeld();
                both.perform(UnitRun.of(phase, config.epoch()));
            }
        });
    }

    private static Cost oneBoundary(BoundaryConfig config) {
        Bare<BoundaryConfig, Ledger> both = new Bare<>(new BoundaryModel(), new LedgerNode(Set.of()), config);
        System.gc();
        double began = Clock.THREAD_CPU.now();
        double process = Clock.PROCESS_CPU.time(() ->
                Stream.of(EpochPhase.values()).forEach(phase -> both.perform(UnitRun.of(phase, config.epoch()))));
        return new Cost(process, Clock.THREAD_CPU.now() - began);
    }
}
