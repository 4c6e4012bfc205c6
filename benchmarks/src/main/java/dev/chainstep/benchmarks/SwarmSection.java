package dev.chainstep.benchmarks;

import java.util.List;

/** Steps until found, with swarm testing and without. The counts are the same on any machine. */
final class SwarmSection {
    private SwarmSection() {}

    static Table measure(Effort effort) {
        Table table = new Table(
                "system", "swarm testing", "geometric mean of all hunts", "the worst fault's median", "the worst hunt");
        for (Subject<?, ?> subject : Subject.all()) {
            for (boolean swarm : List.of(true, false)) {
                List<List<Hunt>> byFault = subject.faults(effort).stream()
                        .map(fault -> Hunt.forSeeds(subject.suite().withSwarm(swarm), fault, effort.count(40), false))
                        .toList();
                List<Hunt> all = byFault.stream().flatMap(List::stream).toList();
                table.row(
                        subject.name(),
                        swarm ? "on" : "off",
                        Table.number(Samples.geometricMean(all, hunt -> Math.max(1, hunt.steps()))),
                        Table.number(Samples.max(byFault, hunts -> Samples.median(hunts, Hunt::steps))),
                        Table.number(Samples.max(all, Hunt::steps)));
            }
        }
        return table;
    }
}
