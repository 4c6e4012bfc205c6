package dev.chainstep.benchmarks;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Whole runs of the plain search, in turn with those of the checkout of an earlier release that {@code RELEASE} names. */
final class ReleaseSection {
    private static final int ROUNDS = 3;
    private static final int STEPS = 200;
    private static final Pattern CPU = Pattern.compile("cpu ([0-9.]+) ([0-9.]+)");

    private ReleaseSection() {}

    static Table measure(Effort effort) throws IOException, InterruptedException {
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

    private static double rate(String launcher, int traces, String options) throws IOException, InterruptedException {
        String script = "TIMEFORMAT='cpu %U %S'; time \"$0\" run update --seed 1 --out benchmarks/target/out --steps "
                + STEPS + " --traces " + traces + " " + options;
        ProcessBuilder command = new ProcessBuilder("bash", "-c", script, launcher).redirectErrorStream(true);
        command.environment().put("LC_NUMERIC", "C");
        Process process = command.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        Matcher cpu = CPU.matcher(output);
        Matcher steps = Pattern.compile("([0-9,]+) steps").matcher(output);
        checkState(process.waitFor() == 0 && cpu.find() && steps.find(), "%s failed: %s", launcher, output);
        return Long.parseLong(steps.group(1).replace(",", ""))
                / (Double.parseDouble(cpu.group(1)) + Double.parseDouble(cpu.group(2)));
    }
}
