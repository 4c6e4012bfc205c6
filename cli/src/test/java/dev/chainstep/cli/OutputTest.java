package dev.chainstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.chainstep.engine.internal.report.Palette;
import dev.chainstep.engine.internal.report.Verdict;
import dev.chainstep.properties.RunOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class OutputTest {
    @TempDir
    Path folder;

    private final StringWriter printed = new StringWriter();

    private int chainstep(String words, Object... more) {
        printed.getBuffer().setLength(0);
        PrintWriter both = new PrintWriter(printed);
        return Main.run(
                both,
                both,
                Stream.concat(
                                Splitter.on(' ').splitToStream(words),
                                Stream.of(more).map(Object::toString))
                        .toArray(String[]::new));
    }

    @Test
    void shardsPassOnlyAllTogetherAndWithOneBudget() {
        Path merged = folder.resolve("merged");
        chainstep("run quorum --seed 1 --steps 20 --traces 18 --shard 1/2 --threads 1 --out", folder.resolve("a"));
        chainstep("run quorum --traces=18 --steps 20 --seed 1 --shard 2/2 --out", folder.resolve("b"));
        chainstep("run quorum --seed 1 --steps 20 --traces 17 --shard 2/2 --out", folder.resolve("c"));
        assertThat(chainstep("report --json --out", merged, folder.resolve("a"), folder.resolve("b")))
                .isZero();
        assertThat(printed.toString()).contains("\"traces\":18,", "report: " + merged);
        assertThat(chainstep("report --out", merged, folder.resolve("a"))).isEqualTo(ExitStatus.NO_VERDICT);
        assertThat(printed.toString()).contains("missing: shard 2/2");
        assertThat(chainstep("report --out", merged, folder.resolve("a"), folder.resolve("c")))
                .isEqualTo(ExitStatus.NO_VERDICT);
        assertThat(printed.toString()).contains("--traces 17 against --traces 18");
    }

    @Test
    void aFolderThatCannotBeWrittenLeavesTheVerdictAsItIs() throws IOException {
        assertThat(chainstep("run quorum --seed 1 --traces 1 --out", Files.createFile(folder.resolve("file"))))
                .isZero();
        assertThat(printed.toString()).contains("quorum: passed", "no report: cannot write to");
    }

    @Test
    void everyCommandsHelpHasAnExample() {
        assertThat(new CommandLine(Main.class).getSubcommands().keySet())
                .isNotEmpty()
                .allSatisfy(command -> {
                    assertThat(chainstep(command + " --help")).isZero();
                    assertThat(printed.toString()).contains("Example: chainstep ");
                });
    }

    @Test
    void aMistypedCommandOrOptionGetsTheNearestMatch() {
        assertThat(chainstep("reprot out")).isEqualTo(ExitStatus.BAD_INPUT);
        assertThat(printed.toString()).contains("did you mean \"report\"?");
        assertThat(chainstep("run --trases=3")).isEqualTo(ExitStatus.BAD_INPUT);
        assertThat(printed.toString()).contains("did you mean \"--traces\"?");
    }

    @Test
    void theBarShowsTheRateAndTheTimeLeftOfAllSearches() {
        RunOptions options = RunOptions.defaults().withTraces(4).withShard(1, 2);
        ProgressBar bar = new ProgressBar(options, 2, new PrintWriter(printed), 80, 0);
        options.progress().setActivity("vault");
        options.progress().traceDone(50_000);
        assertThat(bar.line(Duration.ofSeconds(25).toNanos()))
                .isEqualTo("[#####...............] 25%  1:15 left  2,000 steps/s  vault  50,000 steps");
    }

    @Test
    void colourGoesOnlyOnTheFirstLineAndOnlyWhenItIsOn() {
        assertThat(new Palette(true).heading(Verdict.FAILED, "a $1\nb\n")).isEqualTo("\033[1;31ma $1\033[0m\nb\n");
        assertThat(new Palette(Terminal.STDOUT.showsColour()).heading(Verdict.FAILED, "a\n"))
                .isEqualTo("a\n");
    }

    @Test
    @org.junit.jupiter.api.condition.DisabledOnOs(org.junit.jupiter.api.condition.OS.WINDOWS)
    void sigtermPrintsTheSummarySoFarAndIsNoPass() throws Exception {
        Process run = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "run",
                        "quorum",
                        "--verbose",
                        "--seed",
                        "1",
                        "--time",
                        "10m",
                        "--out",
                        folder.toString())
                .redirectErrorStream(true)
                .start();
        try (Stream<String> lines = run.inputReader(StandardCharsets.UTF_8).lines()) {
            AtomicBoolean signalled = new AtomicBoolean();
            List<String> told = lines.peek(line -> {
                        if (line.contains("a new trace") && !signalled.getAndSet(true)) {
                            run.toHandle().destroy();
                        }
                    })
                    .toList();
            assertThat(told)
                    .anyMatch(line -> line.startsWith("quorum: NO VERDICT"))
                    .anyMatch(line -> line.startsWith("report: "));
            assertThat(run.waitFor()).isEqualTo(143);
        } finally {
            run.destroyForcibly();
        }
        assertThat(chainstep("report --out", folder, folder)).isEqualTo(ExitStatus.NO_VERDICT);
    }
}
