package dev.chainstep.benchmarks;

import static com.google.common.base.Preconditions.checkState;
import static java.util.stream.Collectors.joining;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.sut.evm.contracts.Contracts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Contracts with no model, beside the {@code forge} on the path. Each file in the folder that {@code CONTRACTS} names
 * has a contract of its own name, and a constant {@code BUG = true} that plants a bug.
 */
final class ContractSection {
    private static final int SEEDS = 3;
    private static final int SECONDS = 20;
    private static final int FORGE_RUNS = 1000;
    private static final Path PLANTED = Path.of("benchmarks/target/contracts/planted");
    private static final Path CORRECTED = PLANTED.resolveSibling("corrected");
    private static final Pattern INVARIANT = Pattern.compile("function (invariant_\\w+)");
    private static final String SETTINGS = """
            [profile.default]
            optimizer = true
            [invariant]
            depth = 100
            max_time_delay = 300000
            max_block_delay = 1000
            """;
    private static final String HARNESS = """
            import "../src/%1$s.sol";
            contract Fuzz%1$s {
                %1$s subject;
                function setUp() public { subject = new %1$s(); }
                function targetSenders() public pure returns (address[] memory all) {
                    all = new address[](3);
                    for (uint160 i; i < 3; i++) all[i] = address(0x10000 * (i + 1));
                }
                function invariant_all() public view { %2$s }
            }
            """;

    private final Effort effort;

    ContractSection(Effort effort) {
        this.effort = effort;
    }

    List<Table> measure() throws IOException {
        List<String> names =
                build(Path.of(Objects.requireNonNullElse(System.getenv("CONTRACTS"), "../shared/cases/contracts")));
        Launcher.build();
        Table each = new Table(
                "contract",
                "CPU s to find and shrink",
                "steps",
                "thousand calls per CPU s",
                "forge",
                "with its corpus");
        List<Double> ratios = new ArrayList<>();
        int found = 0;
        for (String name : names) {
            List<Timed> hunts = IntStream.rangeClosed(1, effort.count(SEEDS))
                    .mapToObj(seed -> hunt(name, seed))
                    .toList();
            double seconds =
                    Samples.median(hunts, hunt -> hunt.status() == 1 ? hunt.seconds() : Double.POSITIVE_INFINITY);
            found += seconds <= SECONDS ? 1 : 0;
            double steps = Samples.median(
                    hunts,
                    hunt -> hunt.status() == 1 ? hunt.number(" at step \\d+ of (\\d+)") : Double.POSITIVE_INFINITY);
            double ours = rate(name);
            double plain = forgeRate(name, false);
            double guided = forgeRate(name, true);
            ratios.add(ours / Math.max(plain, guided));
            each.row(
                    name,
                    Table.number(seconds),
                    Table.number(steps),
                    Table.number(ours / 1000),
                    Table.number(plain / 1000),
                    Table.number(guided / 1000));
        }
        Table all = Table.ofFigures();
        all.atLeast("bugs found within " + SECONDS + " CPU s", found, names.size());
        all.atLeast(
                "least rate against forge's better one",
                ratios.stream().min(Double::compare).orElseThrow(),
                2);
        List<Path> saved = filesIn(PLANTED.resolve("found"), ".t.sol");
        all.atLeast(
                "saved tests that fail under forge with the bug",
                replay(saved, PLANTED).number("(\\d+) failed, \\d+ skipped \\("),
                saved.size());
        all.atLeast("that pass without", replay(saved, CORRECTED).number("(\\d+) tests? passed"), saved.size());
        return List.of(each, all);
    }

    /** Makes two Foundry projects, and gives the contracts' names. */
    private static List<String> build(Path folder) throws IOException {
        List<Path> sources = filesIn(folder, ".sol");
        for (Path project : List.of(PLANTED, CORRECTED)) {
            delete(project);
            write(project.resolve("foundry.toml"), SETTINGS);
            for (Path source : sources) {
                String text = Files.readString(source);
                String name = MoreFiles.getNameWithoutExtension(source);
                String checks = INVARIANT
                        .matcher(text)
                        .results()
                        .map(found -> "subject." + found.group(1) + "();")
                        .collect(joining());
                write(
                        project.resolve("src/" + name + ".sol"),
                        project.equals(PLANTED) ? text : text.replace("BUG = true", "BUG = false"));
                write(project.resolve("test/" + name + ".t.sol"), HARNESS.formatted(name, checks));
            }
            Timed build = Timed.run("forge", "build", "--root", project.toString());
            checkState(build.status() == 0, "forge build failed: %s", build.output());
        }
        return sources.stream().map(MoreFiles::getNameWithoutExtension).toList();
    }

    private Timed hunt(String name, int seed) {
        return Timed.run((Launcher.COMMAND + " run --threads 1 --contracts " + PLANTED.resolve("out") + " --out "
                        + PLANTED.resolve("found") + " --deploy " + name + " --seed " + seed + " --time "
                        + effort.seconds(2 * SECONDS).toMillis() + "ms")
                .split(" "));
    }

    /** Views and invariants take their time and are not counted, as forge does not count them. Seed 0 warms up. */
    private double rate(String name) {
        Suite<?, ?> suite = Contracts.of(CORRECTED.resolve("out"), name).suite();
        List<Double> rates = new ArrayList<>();
        for (int seed = 0; seed <= effort.count(SEEDS); seed++) {
            double began = Clock.PROCESS_CPU.now();
            SystemResult result = suite.run(Subject.options(seed).withTraces(effort.size(150)));
            checkState(result.passed(), "the corrected contract must pass: %s", result);
            rates.add(result.insight().functions().stream()
                            .filter(calls -> !calls.isView())
                            .mapToLong(SystemResult.Insight.Calls::made)
                            .sum()
                    / (Clock.PROCESS_CPU.now() - began));
        }
        return Samples.median(rates.subList(1, rates.size()), rate -> rate);
    }

    /** Less the time of its shortest run, which is all start-up. */
    private double forgeRate(String name, boolean corpus) throws IOException {
        double start = fuzz(name, corpus, 1, 1).seconds();
        List<Timed> runs = new ArrayList<>();
        for (int seed = 1; seed <= effort.count(SEEDS); seed++) {
            runs.add(fuzz(name, corpus, seed, effort.size(FORGE_RUNS)));
        }
        return Samples.median(runs, run -> run.number("calls: (\\d+)") / (run.seconds() - start));
    }

    private static Timed fuzz(String name, boolean corpus, int seed, int runs) throws IOException {
        Path folder = CORRECTED.resolve("corpus").toAbsolutePath();
        delete(folder);
        write(
                CORRECTED.resolve("foundry.toml"),
                SETTINGS + "runs = " + runs + (corpus ? "\ncorpus_dir = '" + folder + "'" : ""));
        return test(CORRECTED, "Fuzz" + name, seed);
    }

    private static Timed replay(List<Path> saved, Path project) throws IOException {
        for (Path test : saved) {
            Files.copy(test, project.resolve("test").resolve(test.getFileName()));
        }
        return test(project, "Replay_", 1);
    }

    private static Timed test(Path project, String contracts, int seed) {
        return Timed.run(
                ("forge test -j1 --root " + project + " --match-contract " + contracts + " --fuzz-seed " + seed)
                        .split(" "));
    }

    private static List<Path> filesIn(Path folder, String suffix) throws IOException {
        return MoreFiles.listFiles(folder).stream()
                .filter(file -> file.toString().endsWith(suffix))
                .sorted()
                .toList();
    }

    private static void write(Path file, String text) throws IOException {
        MoreFiles.createParentDirectories(file);
        Files.writeString(file, text);
    }

    private static void delete(Path folder) throws IOException {
        if (Files.exists(folder)) {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }
}
