package dev.chainstep.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SectionsTest {
    @ParameterizedTest
    @CsvSource({
        "FAULTS, times faster than the baseline",
        "DERIVED, seeded faults found of 3",
        "UPDATE, a million voters",
        "QUORUM, 11 flows",
        "BOUNDARY, every crash point"
    })
    void aSectionThatNeedsNoLauncherRunsQuickly(Section section, String row) throws Exception {
        assertThat(section.measure(Effort.QUICK).toString()).contains(row);
    }

    @Test
    void aHuntTimesTheSearchAndTheShrinkingApart() {
        Hunt hunt = Hunt.of(Subject.update().suite(), "stability-off-by-one", 1);

        assertThat(hunt.length()).isLessThan(10);
        assertThat(hunt.findSeconds()).isPositive();
        assertThat(hunt.shrinkSeconds()).isPositive();
    }

    @Test
    void theBaselineFindsAFaultAndSaysThatItsShrinkingWasCutShort() {
        PropertyRun run = PropertyRun.of(
                () -> Subject.update().baseline("stability-off-by-one"), 1, Duration.ofMinutes(1), Duration.ZERO);

        assertThat(run.failure).isInstanceOf(AssertionError.class);
        assertThat(run.shrinkingWasCut).isTrue();
    }

    @Test
    void aFigureOnTheWrongSideOfItsTargetIsMissed() {
        Table table = Table.ofFigures();
        table.atLeast("rate", 549_999, 550_000);
        table.atMost("time", 0.03999, 0.04);

        assertThat(table.toString())
                .contains("| rate | 549,999 | at least 550,000 | **missed** |", "| time | 0.04 | at most 0.04 | met |");
    }

    @Test
    void figuresGoBetweenTheirMarksAndNowhereElse() {
        String page = "text\n<!-- cli -->\nold\n<!-- /cli -->\n";
        assertThat(Main.replaced(page, Section.CLI, "new\n")).isEqualTo(page.replace("old", "new"));
        assertThat(Main.replaced(page, Section.UPDATE, "new\n")).isEqualTo(page);
    }
}
