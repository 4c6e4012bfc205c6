package dev.chainstep.benchmarks;

import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Suite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What bugs cost when nobody has written Actions. A miss counts as its budget. */
final class SearchSection {
    private static final int SEEDS = 5;
    private static final int STEPS = 50_000;
    private static final int SECONDS = 60;
    private static final int HYPOTHESIS_SECONDS = 40;

    /** A line of its table: the median steps or a miss, and the steps in a CPU second. */
    private static final Pattern ROW = Pattern.compile("(?m)^\\S+/\\S+ +\\w+ +\\d+/\\d+ +(\\d+|miss) +(\\d+)");

    /** Medians over the seeds. */
    private record Cost(boolean found, double steps, double seconds) {}

    private final Effort effort;

    SearchSection(Effort effort) {
        this.effort = effort;
    }

    /** On the systems in the folder that {@code SYSTEMS} names, beside their ports to Hypothesis, and on our own two. */
    Table ofPlantedBugs() throws IOException, InterruptedException {
        Path folder = Path.of(Objects.requireNonNullElse(System.getenv("SYSTEMS"), "../shared/cases/systems"));
        Table table = Table.ofFigures();
        if (Files.isDirectory(folder)) {
            List<Cost> ours = costsIn(folder, true);
            List<Cost> theirs = hypothesis(folder);
            table.atLeast("bugs found of " + ours.size(), found(ours), ours.size());
            table.figure("by Hypothesis", found(theirs));
            table.atMost("SUT steps, geometric mean", Samples.geometricMean(ours, Cost::steps), 200);
            table.figure("of Hypothesis", Samples.geometricMean(theirs, Cost::steps));
            table.atMost(
                    "CPU time, against that of Hypothesis",
                    Samples.geometricMean(ours, Cost::seconds) / Samples.geometricMean(theirs, Cost::seconds),
                    0.5);
            table.figure("SUT steps with no swarm testing", Samples.geometricMean(costsIn(folder, false), Cost::steps));
        }
        List<Cost> untuned = costsIn(Path.of("benchmarks/systems"), true);
        table.figure("bugs found of " + untuned.size() + " in `benchmarks/systems`", found(untuned));
        table.figure("their SUT steps, geometric mean", Samples.geometricMean(untuned, Cost::steps));
        return table;
    }

    /** On the seeded faults, with the shipped Actions, openings and scenarios left out. */
    Table ofSeededFaults() {
        List<Cost> costs = new ArrayList<>();
        for (Subject<?, ?> subject : Subject.all()) {
            demandPass(subject.suite());
            subject.faults(effort)
                    .forEach(fault -> costs.add(cost(fault, subject.suite().withFaults(fault))));
        }
        Table table = Table.ofFigures();
        table.atLeast("seeded faults found of " + costs.size(), found(costs), 44);
        table.figure("SUT steps, geometric mean", Samples.geometricMean(costs, Cost::steps));
        return table;
    }

    private List<Cost> costsIn(Path folder, boolean swarm) throws IOException {
        List<Cost> costs = new ArrayList<>();
        for (Planted system : Planted.in(folder)) {
            demandPass(system.with(Planted.CLEAN));
            system.bugs().forEach(bug -> costs.add(cost(bug, system.with(bug).withSwarm(swarm))));
        }
        return costs;
    }

    private void demandPass(Suite<?, ?> clean) {
        Subject.check(clean, options(0).withTraces(effort.size(300)));
    }

    private Cost cost(String name, Suite<?, ?> suite) {
        int budget = effort.size(STEPS);
        List<Hunt> hunts = IntStream.rangeClosed(1, effort.count(SEEDS))
                .mapToObj(seed -> Hunt.within(suite, options(seed), budget, SECONDS))
                .toList();
        double steps = Samples.median(hunts, hunt -> Math.min(hunt.steps(), budget + 1.0));
        System.err.println(name + " "
                + hunts.stream().map(hunt -> Table.number(hunt.steps())).toList());
        return new Cost(steps <= budget, steps, Samples.median(hunts, Hunt::findSeconds));
    }

    private static RunOptions options(long seed) {
        return Subject.options(seed).withActions(RunOptions.Actions.DERIVED);
    }

    private List<Cost> hypothesis(Path folder) throws IOException, InterruptedException {
        String output = Hypothesis.run(
                folder.resolve("hypothesis/hunt.py"), effort.count(SEEDS), effort.size(STEPS), HYPOTHESIS_SECONDS);
        System.err.println(output);
        return ROW.matcher(output)
                .results()
                .map(row -> {
                    boolean found = !row.group(1).equals("miss");
                    double steps = found ? Double.parseDouble(row.group(1)) : effort.size(STEPS);
                    return new Cost(
                            found, steps, Math.min(HYPOTHESIS_SECONDS, steps / Double.parseDouble(row.group(2))));
                })
                .toList();
    }

    private static int found(List<Cost> costs) {
        return (int) costs.stream().filter(Cost::found).count();
    }
}
