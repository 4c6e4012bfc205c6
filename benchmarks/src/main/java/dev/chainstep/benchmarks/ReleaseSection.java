package dev.chainstep.benchmarks;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ObjectArrays;
import java.util.ArrayList;
import java.util.List;

/** Whole runs of the plain search, in turn with those of the checkout of an earlier release that {@code RELEASE} names. */
final class ReleaseSection {
    private static final int ROUNDS = 3;
    private static final int STEPS = 200;

    private ReleaseSection() {}

    static Table measure(Effort effort) {
        String release = requireNonNull(System.getenv("RELEASE"), "set RELEASE to a checkout of an earlier release")
                + "/chainstep";
        Table table = Table.ofFigures();
        for (int traces : List.of(effort.size(10_000), effort.size(60_000))) {
            List<double[]> rounds = new ArrayList<>();
            // The first round builds both.
            for (int round = 0; round <= effort.count(ROUNDS); round++) {
                int budget = round == 0 ? 1 : traces;
                rounds.add(new double[] {
                    rate("./chainstep", budget, "--actions written --explore 0"), rate(release, budget, "")
                });
            }
            List<double[]> timed = rounds.subList(1, rounds.size());
            table.figure(Table.format("steps per CPU s, %,d traces", traces), Samples.median(timed, pair -> pair[0]));
            table.atLeast("against the release", Samples.median(timed, pair -> pair[0] / pair[1]), 0.9);
        }
        return table;
    }

    private static double rate(String launcher, int traces, String options) {
        String words = "run update --seed 1 --out benchmarks/target/out --steps " + STEPS + " --traces " + traces + " "
                + options;
        Timed run = Timed.run(ObjectArrays.concat(launcher, words.split(" ")));
        checkState(run.status() == 0, "%s failed: %s", launcher, run.output());
        return run.number("([0-9,]+) steps") / run.seconds();
    }
}
