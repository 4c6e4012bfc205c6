package dev.chainstep.properties.unit;

import static dev.chainstep.properties.unit.UnitProperty.B3;
import static dev.chainstep.properties.unit.UnitProperty.B4;
import static dev.chainstep.properties.unit.UnitProperty.B6;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableMap;
import dev.chainstep.properties.unit.Interest.Flaw;
import dev.chainstep.properties.unit.UnitSummary.Verdict;
import dev.chainstep.simulator.unit.Driver.Crash;
import dev.chainstep.simulator.unit.Driver.CrashPoint;
import dev.chainstep.sut.NoVerdictException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProcessUnitTest {
    private final UnitHarness<Object> harness = UnitHarness.exec(
                    "interest", Interest.LAYOUT, ChildJvm.command(ServedInterest.class))
            .crashingAt(2)
            .withoutSaving();

    /** Each kill costs the start of a JVM. */
    private final UnitHarness<Object> killedOnce = harness.crashingAt(1)
            .withPhases("load", "compute", "commitState")
            .optingOut(UnitProperty.B2, "slow")
            .optingOut(B4, "slow")
            .optingOut(B6, "slow")
            .withShrinkTime(Duration.ZERO);

    private static Object fixture(Flaw flaw, String mode) {
        return ImmutableMap.of("flaw", flaw.name(), "mode", mode, "accounts", List.of(1, 70, 130));
    }

    @Test
    void aUnitThatOnlyDumpsHoldsAndTheSummarySaysWhatWasLeftOut() {
        UnitSummary summary = harness.withoutKilling("it is in memory").run(fixture(Flaw.NONE, "dumps"));

        summary.assertHeld();
        assertThat(summary.toString())
                .contains("10 crash points", "not crashed between two commits", "never killed: it is in memory");
    }

    @Test
    void aUnitThatCannotBeKilledGetsNoVerdictOnCrashes() {
        UnitSummary summary = harness.run(fixture(Flaw.NONE, "commits"));

        assertThat(List.of(B3, B4, B6)).allMatch(property -> summary.verdict(property) == Verdict.NO_VERDICT);
        assertThat(summary.verdict(UnitProperty.B5)).isEqualTo(Verdict.HELD);
        assertThatThrownBy(summary::assertHeld).hasMessageContaining("\"reopens\":true");
    }

    @Test
    void aUnitOnItsOwnFilesIsKilledAtEachPointAndResumes() {
        assertThat(killedOnce.check(fixture(Flaw.NONE, "disk")).toString()).contains("held         8 crash points");
    }

    @Test
    void aSumInAGlobalVariableIsLostInACrash() {
        UnitFailure failure =
                killedOnce.run(fixture(Flaw.NONE, "global")).failures().get(0);

        assertThat(failure.property()).isEqualTo(B3);
        assertThat(failure.differences().get(0).key()).hasToString("total");
    }

    @Test
    void aCommitThatAKillLosesBreaksB3() {
        assertThatThrownBy(() -> killedOnce.check(fixture(Flaw.NONE, "buffers")))
                .hasMessageContainingAll("B3 broken", "after the kill its archive store has paid/1 = absent");
    }

    @Test
    void aUnitThatReportsCommitsIsCrashedBetweenThemAndItsOwnFixtureShrinks() {
        UnitFailure failure = harness.run(fixture(Flaw.ARCHIVE_SECOND_IN_PHASE, "commits"))
                .failures()
                .get(0);

        assertThat(failure.property()).isEqualTo(UnitProperty.B3);
        assertThat(failure.crashes()).containsExactly(new Crash(CrashPoint.afterCommit(1), 2));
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
