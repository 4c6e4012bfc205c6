package dev.chainstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each way in which a process can misbehave gets its exit status and its message, and leaves no process. */
@DisabledOnOs(OS.WINDOWS)
class ProcessSutCommandTest {
    /** The smallest update node: it takes only {@code setStake}, which is always accepted and shows nothing. */
    private static final String NODE = """
            while read -r line; do
              case $line in
                *chainstep*) steps=0; echo '{"state":{"version":0},"actions":["setStake"],"observes":["version"]}' ;;
                *) steps=$((steps + 1))
                   if [ $steps = 2 ]; then %s; fi
                   echo '{"outcome":"ok"}' ;;
              esac
            done
            """;

    private static final String KEY = "s3cr3t-0123456789";

    @TempDir
    Path folder;

    private final StringWriter printed = new StringWriter();

    @AfterEach
    void noProcessIsLeft() {
        assertThat(ProcessHandle.current().descendants()).isEmpty();
    }

    private int run(String command, String... options) {
        List<String> words = Lists.newArrayList("run", "update", "--seed", "1", "--traces", "3");
        Collections.addAll(words, "--out", folder.toString(), "--sut", "exec:" + command);
        Collections.addAll(words, options);
        return Main.run(new PrintWriter(printed), new PrintWriter(printed), words.toArray(String[]::new));
    }

    private int runWithSecondStep(String misbehaviour, String... options) throws IOException {
        return run(
                "sh '" + Files.writeString(folder.resolve("my node.sh"), NODE.formatted(misbehaviour)) + "'", options);
    }

    @Test
    void aPartialSutPassesAndTheSummarySaysWhatWentUnchecked() throws IOException {
        assertThat(runWithSecondStep(":")).isZero();
        assertThat(printed.toString()).contains("does not take", "does not report");
    }

    private List<String> filesAfterFailingWithAKey(String... options) throws IOException {
        Path node = Files.writeString(folder.resolve("node.sh"), NODE.formatted("exit 9"));
        assertThat(run("sh '" + node + "'\n\t--key \"s3cr'et\"", options)).isOne();
        assertThat(printed.toString()).contains("s3cr");
        List<String> texts = new ArrayList<>();
        for (File file : folder.toFile().listFiles((in, name) -> !name.equals("node.sh"))) {
            texts.add(Files.readString(file.toPath()));
        }
        return texts;
    }

    @Test
    void filesHoldTheProgramAndADigestInPlaceOfItsArguments() throws IOException {
        assertThat(filesAfterFailingWithAKey())
                .hasSize(5)
                .allSatisfy(text -> assertThat(text)
                        .doesNotContain("s3cr")
                        .contains("exec:sh ")
                        .containsPattern("hidden arguments [0-9a-f]{8}"));
    }

    @Test
    void theReportHoldsTheArgumentsIfThatIsAskedFor() throws IOException {
        assertThat(filesAfterFailingWithAKey("--full-command"))
                .filteredOn(text -> text.contains("s3cr"))
                .hasSize(4);
    }

    @Test
    void oneThatCannotStartGivesNoVerdict() {
        assertThat(run(folder.resolve("missing").toString())).isEqualTo(3);
        assertThat(printed.toString()).contains("cannot start", "No such file");
    }

    @Test
    void anUnclosedQuoteIsBadUsage() {
        assertThat(run("sh 'node")).isEqualTo(2);
        assertThat(printed.toString()).contains("never closed");
    }

    @Test
    void aHangIsAFailureAndIsShrunk() throws IOException {
        assertThat(runWithSecondStep("exec sleep 600", "--step-timeout", "300ms", "--shrink-time", "1s"))
                .isOne();
        assertThat(printed.toString()).contains("at step 2 of 2", "hung: no reply within 0.3 s");
    }

    @Test
    void aDeathIsAFailureAndIsShownWithTheLog() throws IOException {
        assertThat(runWithSecondStep("echo disk full >&2; exit 9")).isOne();
        assertThat(printed.toString()).contains("at step 2 of 2", "exit status 9", "| disk full");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "echo \"bad key $1\" >&2; exit 9",
                "echo \"{\\\"error\\\":\\\"$1\\\"}\"",
                "echo \"using ${1#*=}\""
            })
    void noFileHoldsAKeyThatTheSutRepeats(String misbehaviour) throws IOException {
        Path node = Files.writeString(folder.resolve("node.sh"), NODE.formatted(misbehaviour));
        assertThat(run("sh " + node + " --key=" + KEY)).isNotZero();
        assertThat(folder.toFile().listFiles())
                .allSatisfy(file -> assertThat(file).content().doesNotContain(KEY));
    }

    @Test
    void aCommandWithItsGapIsRefused() {
        assertThat(run("sh <hidden arguments 0123abcd>")).isEqualTo(2);
        assertThat(printed.toString()).contains("put them back");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"[ -n \"$steps\" ] && echo last words >&2 && exit 0", "trap 'echo last words >&2; exit 23' EXIT"
            })
    void failingOnAResetOrAtTheEndIsNoPassAndShowsTheLog(String onHeader) throws IOException {
        Path node = Files.writeString(
                folder.resolve("node.sh"), NODE.formatted(":").replace("steps=0;", onHeader + "; steps=0;"));
        assertThat(run("sh " + node)).isEqualTo(3);
        assertThat(printed.toString()).contains("died with exit status", "last words");
    }

    @Test
    void aFloodedLogDoesNoHarm() throws IOException {
        assertThat(runWithSecondStep("yes noise | head -c 3000000 >&2")).isZero();
        assertThat(printed.toString()).doesNotContain("noise");
    }

    @Test
    void garbageGivesNoVerdictAndStaysText() throws IOException {
        assertThat(runWithSecondStep("printf 'DEBUG \\033[2J here\\n'")).isEqualTo(3);
        assertThat(printed.toString())
                .contains("did not follow the protocol", "DEBUG", "here")
                .doesNotContain("\033");
    }

    @Test
    void anEndlessLineGivesNoVerdict() throws IOException {
        assertThat(runWithSecondStep("exec cat /dev/zero")).isEqualTo(3);
        assertThat(printed.toString()).contains("longer than the limit of 16 MiB");
    }

    @Test
    void oneThatAnswersDifferentlyOnARerunIsFlaky() throws IOException {
        assertThat(runWithSecondStep("mkdir \"$0.once\" 2>/dev/null && echo '{\"outcome\":\"busy\"}' && continue"))
                .isOne();
        assertThat(printed.toString()).contains("FLAKY", "busy");
    }
}
