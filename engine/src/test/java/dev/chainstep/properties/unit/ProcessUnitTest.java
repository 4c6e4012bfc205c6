package dev.chainstep.properties.unit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableMap;
import dev.chainstep.properties.unit.Interest.Flaw;
import dev.chainstep.simulator.unit.Crash;
import dev.chainstep.simulator.unit.CrashPoint;
import dev.chainstep.sut.NoVerdictException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProcessUnitTest {
    private final UnitHarness<Object> harness = UnitHarness.exec(
                    "interest", Interest.LAYOUT, ChildJvm.command(ServedInterest.class))
            .crashingAt(2)
            .withoutSaving();

    private static Object fixture(Flaw flaw, String mode) {
        return ImmutableMap.of("flaw", flaw.name(), "mode", mode, "accounts", List.of(1, 70, 130));
    }

    @Test
    void aUnitThatOnlyDumpsHoldsAndTheSummarySaysWhatWasLeftOut() {
        UnitSummary summary = harness.run(fixture(Flaw.NONE, "dumps"));

        summary.assertHeld();
        assertThat(summary.toString()).contains("10 crash points", "not crashed between two commits");
    }

    @Test
    void aUnitThatReportsCommitsIsCrashedBetweenThemAndItsOwnFixtureShrinks() {
        UnitFailure failure = harness.run(fixture(Flaw.ARCHIVE_SECOND_IN_PHASE, "commits"))
                .failures()
                .get(0);

        assertThat(failure.property()).isEqualTo(UnitProperty.B3);
        assertThat(failure.crashes()).containsExactly(new Crash(CrashPoint.afterCommit(3), 2));
        assertThat(failure.fixture().field("accounts").asList()).hasSize(1);
    }

    @Test
    void aUnitThatHidesItsCommitsFails() {
        assertThatThrownBy(() -> harness.withShrinkTime(Duration.ZERO).check(fixture(Flaw.NONE, "hides")))
                .hasMessageContaining("but its reported commits gave");
    }

    @Test
    void aDeathIsAFailureWithTheLog() {
        assertThatThrownBy(() -> harness.withShrinkTime(Duration.ZERO).check(fixture(Flaw.NONE, "dies")))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("finalize failed: the process died with exit status 7", "out of disk");
    }

    @Test
    void aTypoInAReplyGivesNoVerdict() {
        assertThatThrownBy(() -> harness.check(fixture(Flaw.NONE, "typo")))
                .isInstanceOf(NoVerdictException.class)
                .hasMessageContaining("did you mean \"reportsCommits\"");
    }
}
