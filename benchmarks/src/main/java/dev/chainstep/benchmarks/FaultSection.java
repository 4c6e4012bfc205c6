package dev.chainstep.benchmarks;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/** How soon each seeded fault is found and how well it shrinks, beside the baseline and IOHK's QuickCheck suite. */
final class FaultSection {
    static final int SEEDS = 10;
    private static final double MOST_STEPS = 5_000;
    private static final double MOST_STEPS_WITH_PEER = 20_000;

    /** Medians of three seeds, with ticks of one slot. */
    private record Peer(String fault, double steps, double length) {}

    private static final List<Peer> PEER = List.of(
            new Peer("stability-off-by-one", 500, 6),
            new Peer("vote-threshold-inclusive", 1_000, 8),
            new Peer("ballot-not-cleared", 12_500, 16),
            new Peer("cutoff-ignored", 122_000, 33),
            new Peer("priority-inverted", 240_000, 31),
            new Peer("wrong-predecessor-accepted", 9_000_000, 38),
            new Peer("no-final-threshold", Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY));

    private record Row(String system, String fault, List<Hunt> hunts, BaselineHunt baseline) {
        double median(ToDoubleFunction<Hunt> figure) {
            return Samples.median(hunts, figure);
        }

        double max(ToDoubleFunction<Hunt> figure) {
            return Samples.max(hunts, figure);
        }
    }

    private final List<Row> rows = new ArrayList<>();
    private final Effort effort;

    FaultSection(Effort effort) {
        this.effort = effort;
    }

    List<Table> measure() {
        for (Subject<?, ?> subject : Subject.all()) {
            // This also shows that the baseline finds nothing in a right node.
            Rates.ofProperty(subject::baseline, 0, effort.seconds(3));
            // Exploring takes most of a guided run, which alone would leave the lockstep cold.
            Subject.check(subject.suite(), Subject.plain(0).withTime(effort.seconds(3)));
            Subject.check(subject.suite(), Subject.options(0).withTime(effort.seconds(6)));
            subject.faults(effort).forEach(fault -> Hunt.of(subject.suite(), fault, 0));
            for (String fault : subject.faults(effort)) {
                rows.add(new Row(
                        subject.name(),
                        fault,
                        Hunt.forSeeds(subject.suite(), fault, effort.count(SEEDS)),
                        BaselineHunt.of(subject, fault, effort)));
            }
        }
        // Too long for the page.
        System.err.println(eachFault());
        return List.of(summary(), besidePeer());
    }

    private Table summary() {
        Table table = Table.ofFigures();
        table.atMost(
                "steps until found: the worst fault's median",
                Samples.max(rows, row -> row.median(Hunt::steps)),
                MOST_STEPS);
        compare(
                table,
                "find",
                rows,
                row -> row.median(Hunt::findSeconds),
                baseline -> baseline.median().findSeconds,
                BaselineHunt::findingWasCut);
        compare(
                table,
                "shrink",
                rows.stream().filter(row -> row.baseline.shrunk() != null).toList(),
                row -> row.median(Hunt::shrinkSeconds),
                BaselineHunt::shrinkSeconds,
                BaselineHunt::shrinkingWasCut);
        table.atMost(
                "CPU s to shrink: the slowest of all faults and seeds",
                Samples.max(rows, row -> row.max(Hunt::shrinkSeconds)),
                1);
        return table;
    }

    private static void compare(
            Table table,
            String job,
            List<Row> rows,
            ToDoubleFunction<Row> ours,
            ToDoubleFunction<BaselineHunt> theirs,
            Predicate<BaselineHunt> wasCut) {
        List<BaselineHunt> baselines = Lists.transform(rows, Row::baseline);
        double mean = Samples.geometricMean(rows, ours);
        double baseline = Samples.geometricMean(baselines, theirs);
        table.figure(Table.format("CPU ms to %s: geometric mean over %d faults", job, rows.size()), 1000 * mean);
        table.figure(
                Table.format(
                        "the same for the baseline, which its cap cut short on %d of them",
                        baselines.stream().filter(wasCut).count()),
                1000 * baseline);
        table.atLeast("times faster than the baseline to " + job, baseline / mean, 10);
    }

    private Table besidePeer() {
        Table table = new Table(
                "fault",
                "steps",
                "peer's",
                "target",
                "verdict",
                "longest shrunk, in slots",
                "peer's (target)",
                "verdict");
        for (Peer peer : PEER) {
            rows.stream()
                    .filter(row -> row.system.equals("update") && row.fault.equals(peer.fault))
                    .forEach(row -> {
                        double steps = row.median(Hunt::steps);
                        double target = Math.min(peer.steps / 2, MOST_STEPS_WITH_PEER);
                        double length = row.max(Hunt::slotLength);
                        table.row(
                                "`" + peer.fault + "`",
                                Table.number(steps),
                                Table.number(peer.steps),
                                Table.number(target),
                                Table.verdict(steps <= target),
                                Table.number(length),
                                Table.number(peer.length),
                                Table.verdict(Double.isFinite(length) && length <= peer.length));
                    });
        }
        return table;
    }

    private Table eachFault() {
        Table table = new Table(
                "system",
                "fault",
                "steps",
                "at most " + Table.number(MOST_STEPS),
                "find ms",
                "shrink ms",
                "longest shrunk",
                "baseline: steps",
                "find ms",
                "shrink ms",
                "shrunk");
        for (Row row : rows) {
            BaselineHunt baseline = row.baseline;
            String unfound = baseline.findingWasCut() ? "over " : "";
            table.row(
                    row.system,
                    "`" + row.fault + "`",
                    Table.number(row.median(Hunt::steps)),
                    Table.verdict(row.median(Hunt::steps) <= MOST_STEPS),
                    Table.number(1000 * row.median(Hunt::findSeconds)),
                    Table.number(1000 * row.median(Hunt::shrinkSeconds)),
                    Table.number(row.max(Hunt::length)),
                    unfound + Table.number((double) baseline.median().steps),
                    unfound + Table.number(1000 * baseline.median().findSeconds),
                    (baseline.shrinkingWasCut() ? "over " : "") + Table.number(1000 * baseline.shrinkSeconds()),
                    baseline.shrunk() == null ? Table.NONE : Table.number(baseline.shrunk().length));
        }
        return table;
    }
}
