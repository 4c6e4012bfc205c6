package dev.chainstep.properties.unit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chainstep.model.Key;
import dev.chainstep.model.Value;
import dev.chainstep.properties.unit.Interest.Flaw;
import dev.chainstep.properties.unit.UnitSummary.Verdict;
import dev.chainstep.sut.BadInputException;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GoldenFileTest {
    private static final Fixture FIXTURE = Interest.accounts(List.of(256, 9));
    private static final String RECORDED = """
            {
              "state": {
                "balance/9": 125,
                "balance/256": 397,
                "currency": "ada",
                "total": {"paid":47}
              },
              "archive": {
                "paid/9": 11,
                "paid/256": 36
              }
            }
            """;

    private final UnitHarness<Fixture> harness = UnitHarnessTest.harness(Flaw.NONE);
    private Path file;

    @BeforeEach
    void place(@TempDir Path folder) {
        file = folder.resolve("interest.json");
    }

    private UnitSummary requesting(String request, UnitHarness<Fixture> asked) {
        String before = request == null
                ? System.clearProperty("chainstep.golden")
                : System.setProperty("chainstep.golden", request);
        try {
            return asked.run(FIXTURE, file);
        } finally {
            System.getProperties().compute("chainstep.golden", (name, now) -> before);
        }
    }

    @Test
    void aMissingFileFailsAndIsNotWritten() {
        assertThatThrownBy(requesting(null, harness)::assertHeld).hasMessageContaining("there is no golden file");
        assertThat(file).doesNotExist();
    }

    @Test
    void aRequestWritesItSortedAndIsNoPass() {
        assertThat(requesting("update", harness).verdict(UnitProperty.B1)).isEqualTo(Verdict.NOT_CHECKED);
        assertThat(file).hasContent(RECORDED);
        assertThat(requesting(null, harness).verdict(UnitProperty.B1)).isEqualTo(Verdict.HELD);
    }

    @Test
    void aBrokenUnitDoesNotRewriteIt() {
        assertThat(requesting("update", UnitHarnessTest.harness(Flaw.TALLY_IN_MEMORY))
                        .toString())
                .contains("not rewritten");
        assertThat(file).doesNotExist();
    }

    @Test
    void aChangedValueAndAnExtraKeyAreBothListed() throws IOException {
        String edited = RECORDED.replace("125", "126").replace("\"paid/9\": 11,", "");
        Files.writeString(file, edited);

        assertThat(requesting(null, harness).failures().get(0).differences())
                .containsExactly(
                        new UnitFailure.Difference("state", Key.of("balance/9"), Value.of(126), Value.of(125)),
                        new UnitFailure.Difference("archive", Key.of("paid/9"), null, Value.of(11)));
        assertThat(file).hasContent(edited);
    }

    @Test
    void itReadsTheSameAsAWindowsEditorSavesIt() throws IOException {
        Files.writeString(file, "\uFEFF" + RECORDED.replace("\n", "\r\n"));

        assertThat(requesting(null, harness).verdict(UnitProperty.B1)).isEqualTo(Verdict.HELD);
    }

    @Test
    void theGoldenFileAndTheSavedFixtureOfTheFirstReleaseOpen() throws URISyntaxException {
        Path stored = Path.of(getClass().getResource("4d81a5b").toURI());
        Fixture saved = Fixture.read(stored.resolve("interest-B3-9eecdc7b.json"));

        assertThat(harness.run(UnitHarnessTest.ACCOUNTS, stored.resolve("golden.json"))
                        .verdict(UnitProperty.B1))
                .isEqualTo(Verdict.HELD);
        assertThat(saved).isEqualTo(Interest.accounts(List.of(300)));
        assertThat(UnitHarnessTest.harness(Flaw.ARCHIVE_AFTER_CURSOR).run(saved).verdict(UnitProperty.B3))
                .isEqualTo(Verdict.BROKEN);
    }

    @Test
    void aBrokenFileIsNamedWithItsLine() throws IOException {
        Files.writeString(file, RECORDED.replace("balance/256", "balance/9"));

        assertThatThrownBy(() -> requesting(null, harness))
                .isInstanceOf(BadInputException.class)
                .hasMessage(file + ":4: the key \"balance/9\" is repeated");
    }
}
