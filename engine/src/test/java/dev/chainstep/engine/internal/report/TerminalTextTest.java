package dev.chainstep.engine.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chainstep.model.Value;
import dev.chainstep.properties.FileJob;
import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.invariant.Label;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.report.Failure.Difference;
import dev.chainstep.properties.report.SystemResult;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TerminalTextTest {
    @TempDir
    Path folder;

    private static String text(SystemResult result) {
        return new Palette(false).system(SystemReport.of(Narrator.SILENT, result));
    }

    @Test
    void aPassNamesWhatWentUntestedAndNotWhatWasReached() throws Exception {
        assertThat(SummaryText.of(OldRuns.read("passed").systems().get(0)))
                .startsWith("boundary: passed 3 traces")
                .contains("untested   properties never exercised: ", "situations never reached: ")
                .doesNotContain("three-epochs");
    }

    @Test
    void aPassNamesItsSutAndIsToldNothingOfAChainThatItLacks() {
        SystemResult result =
                Lamps.suite(null).run(RunOptions.defaults().withSeed(1).withTraces(4));
        assertThat(result.toString().lines().skip(1).findFirst())
                .get()
                .asString()
                .startsWith("  SUT ")
                .contains("Lamps");
        assertThat(result.toString()).doesNotContain("C1", "C2", "never tried");
    }

    @Test
    void aComparisonWithARecordingIsToldNothingOfWhatOnlyTheModelReaches() throws Exception {
        Lamps.check(folder, "lit", Stream.of(Lamps.flip(0, "on")));
        SystemResult result = Lamps.suite(null)
                .withLabels(Label.of("lit", Step::accepted))
                .judge(FileJob.GOLDEN, folder.resolve("recording.jsonl"), RunOptions.defaults());
        assertThat(result.toString()).startsWith("lamps: passed").doesNotContain("never exercised", "never reached");
    }

    @Test
    void anActionThatWasAlwaysRejectedIsNamed() throws Exception {
        String refused = "{\"do\":{\"action\":\"flip\",\"lamp\":3},\"outcome\":\"no-bulb\"}";
        assertThat(text(Lamps.check(folder, "dark", Stream.of(refused, refused))))
                .contains("actions always rejected: flip");
        assertThat(text(Lamps.check(folder, "lit", Stream.of(refused, Lamps.flip(0, "on")))))
                .doesNotContain("always rejected");
    }

    @Test
    void aFailureFollowsTheVerdictAndBlamesNeitherSide() throws Exception {
        assertThat(text(Lamps.check(folder, "dim", Stream.of(Lamps.flip(0, "dim")))))
                .startsWith("lamps: FAILED")
                .contains("lamps: the SUT differs from the model at step 1 of 1", "lamp/0  model: on     SUT: dim")
                .doesNotContain("broken", "untested");
    }

    @Test
    void aLongValueStandsBelowTheOtherWithACaretWhereTheyPart() throws Exception {
        assertThat(text(Lamps.check(folder, "long", Stream.of(Lamps.flip(0, "on" + "x".repeat(40))))))
                .containsPattern("lamp/0  model: on\n {20}SUT: onx{40}\n {27}\\^\n");
    }

    @Test
    void longValuesAreCutAroundTheirFirstDifference() {
        String same = "ab".repeat(500);
        Contrast sides = new Contrast(same + "X" + same, same + "Y" + same).within(60);
        assertThat(sides.expected())
                .hasSize(60)
                .startsWith("...")
                .contains("abXab")
                .endsWith("...");
        assertThat(sides.actual()).contains("abYab");
    }

    @Test
    void valuesThatWouldReadAlikeAreSpelledExactly() {
        assertThat(Contrast.of(new Difference("k", "k", Value.of(true), Value.of("true"))))
                .isEqualTo(new Contrast("true", "\"true\""));
        assertThat(Contrast.of(new Difference("k", "k", Value.of("a"), Value.of("a "))))
                .isEqualTo(new Contrast("\"a\"", "\"a \""));
    }
}
