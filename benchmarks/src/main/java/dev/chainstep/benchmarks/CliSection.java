package dev.chainstep.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** The command line from a cold start, in wall time, on small and large inputs. */
final class CliSection {
    private static final Path SCRATCH = Path.of("benchmarks/target/recording.jsonl");
    private static final int ROUNDS = 5;

    private CliSection() {}

    static Table measure(Effort effort) throws IOException {
        Launcher.build();
        Table table = Table.ofFigures();
        for (Subject<?, ?> subject : Subject.all()) {
            String system = subject.name();
            table.figure(
                    system + ": seconds for `run --traces 5 --record`",
                    seconds(effort.count(1), record(system, "--traces 5")));
            table.atMost(
                    system + ": seconds for `check` of those 5 traces",
                    seconds(effort.count(ROUNDS), "check " + SCRATCH),
                    1);
            table.figure(
                    system + ": steps per second, `run --time 5s`",
                    Launcher.stepsPerSecond(
                            "",
                            "run " + system + " --seed 1 --time "
                                    + effort.seconds(5).toMillis() + "ms"));
            Launcher.run("", record(system, "--traces " + effort.size(1000)));
            table.figure(
                    Table.format("%s: steps per second, `check` of %d MB", system, Files.size(SCRATCH) / 1_000_000),
                    Launcher.stepsPerSecond("", "check " + SCRATCH));
        }
        Files.delete(SCRATCH);
        return table;
    }

    /** Checks one recording of all systems, repeated until the file has a gigabyte. */
    static Table bigFile(Effort effort) throws IOException {
        Launcher.run("", "run --seed 1 --traces " + effort.size(300) + " --record " + SCRATCH);
        byte[] traces = Files.readAllBytes(SCRATCH);
        try {
            while (Files.size(SCRATCH) < effort.size(1_000_000_000)) {
                Files.write(SCRATCH, traces, StandardOpenOption.APPEND);
            }
            Table table = Table.ofFigures();
            table.row(
                    Table.format("steps per second, `check` of %,d MB", Files.size(SCRATCH) / 1_000_000),
                    Table.number(Launcher.stepsPerSecond(MemorySection.HEAP, "check " + SCRATCH)),
                    "passes under `" + MemorySection.HEAP + "`",
                    Table.verdict(true));
            return table;
        } finally {
            Files.delete(SCRATCH);
        }
    }

    private static String record(String system, String budget) {
        return "run " + system + " --seed 1 " + budget + " --record " + SCRATCH;
    }

    private static double seconds(int rounds, String words) {
        return Samples.median(rounds, round -> Clock.WALL.time(() -> Launcher.run("", words)));
    }
}
