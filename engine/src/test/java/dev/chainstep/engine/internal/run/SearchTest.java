package dev.chainstep.engine.internal.run;

import static dev.chainstep.engine.internal.run.Vault.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chainstep.engine.internal.run.VaultNode.Bug;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.properties.FileJob;
import dev.chainstep.properties.Recorder;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Scenario;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.invariant.Requirement;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.NoVerdictException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SearchTest {
    @TempDir
    Path out;

    static Finding only(SystemResult result) {
        assertThat(result.findings()).as(result.toString()).hasSize(1);
        return result.findings().get(0);
    }

    @Test
    void aRightSutPassesAndTheChainForksAndRestarts() {
        SystemResult result =
                Vault.suite().demandingEveryProperty().check(options().withExplore(0));
        assertThat(result.coverage().steps()).isEqualTo(200 * 60);
        assertThat(List.of("withdrawn", "chain/rollback", "chain/restart"))
                .allMatch(label -> result.reached(label) > 20);
        assertThat(result.coverage().secondRunSteps()).isPositive();
    }

    @Test
    void aFailureShrinksOverStepsArgumentsAndConfig() {
        Finding finding = only(Vault.with(Bug.CAPS_AMOUNT).run(options()));
        assertThat(finding.evidence().operations()).containsExactly(new Vault.Deposit(new Vault.User(0), 901));
        assertThat(finding.evidence().branch().config()).isEqualTo(new Vault.Config(1, 0));
        assertThat(finding.text())
                .contains("vault: the SUT differs from the model at step 1 of 1", "lock/0", "model: 901", "SUT: 900");
    }

    @Test
    void aBrokenRequirementNamesTheFailureAndTheDifferenceIsShownToo() {
        Finding finding = only(Vault.with(Bug.EARLY).run(options()));
        assertThat(finding.property()).isEqualTo("V1");
        assertThat(finding.length()).isEqualTo(2);
        assertThat(finding.text())
                .contains("A deposit stays for the delay.", "model: locked", "It left after 0 slots.");
    }

    @Test
    void theRequirementsJudgeWithoutTheModel() {
        assertThat(only(Vault.with(Bug.EARLY).withoutModelComparison().run(options()))
                        .failure()
                        .differences())
                .isEmpty();
        assertThat(Vault.with(Bug.CAPS_AMOUNT)
                        .withoutModelComparison()
                        .check(options())
                        .unchecked())
                .anyMatch(gap -> gap.contains("switched off"));
    }

    @Test
    void theSavedFileFailsWithTheBugAndPassesWithout() {
        Path file = only(Vault.with(Bug.EARLY).run(options().withOut(out))).file();
        assertThatThrownBy(() -> Vault.with(Bug.EARLY).replay(file))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("V1 broken at step 2");
        assertThat(Vault.suite().replay(file).coverage().steps()).isEqualTo(2);
        assertThat(only(Vault.suite().judge(FileJob.CHECK, file, options())).property())
                .isEqualTo("V1");
    }

    @Test
    void aSecondRunNeverOverwritesTheFirstFailure() {
        Path first = only(Vault.with(Bug.EARLY).run(options().withOut(out))).file();
        Path second = only(Vault.with(Bug.EARLY).run(options().withOut(out))).file();
        assertThat(second).isNotEqualTo(first).hasSameTextualContentAs(first);
    }

    @Test
    void whereNothingCanBeSavedTheTraceIsPrinted() throws IOException {
        Finding finding = only(Vault.with(Bug.EARLY).run(options().withOut(Files.createFile(out.resolve("file")))));
        assertThat(finding.file()).isNull();
        assertThat(finding.text())
                .contains("Not saved", "{\"chainstep\":1,\"system\":\"vault\"", "\"action\":\"withdraw\"");
    }

    @Test
    void aSeedGivesTheSameTracesOnAnyNumberOfThreads() {
        assertThat(record("one", options().withThreads(1)))
                .hasSameTextualContentAs(record("three", options().withThreads(3)));
        assertThat(only(Vault.with(Bug.ROLLBACK_KEEPS_TIME).run(options().withThreads(1)))
                        .foundAfterSteps())
                .isEqualTo(
                        only(Vault.with(Bug.ROLLBACK_KEEPS_TIME).run(options().withThreads(4)))
                                .foundAfterSteps());
    }

    @Test
    void shardsSplitARunWithNoOverlap() throws IOException {
        List<String> parts = new ArrayList<>();
        for (int shard = 1; shard <= 3; shard++) {
            parts.addAll(Files.readAllLines(record("part" + shard, options().withShard(shard, 3))));
        }
        assertThat(parts.stream().sorted().toList())
                .isEqualTo(Files.readAllLines(record("whole", options())).stream()
                        .sorted()
                        .toList());
    }

    @Test
    void aFaultBehindARestartOrARollbackIsBlamedOnIt() {
        Finding restart = only(Vault.with(Bug.RESTART_UNLOCKS).run(options()));
        assertThat(restart.length()).isEqualTo(3);
        assertThat(restart.text()).contains("Also C2");
        Finding rollback = only(Vault.with(Bug.ROLLBACK_KEEPS_TIME).run(options()));
        assertThat(rollback.length()).isEqualTo(4);
        assertThat(rollback.text()).contains("Also C1");
    }

    @Test
    void withNoOtherJudgeSecondRunsFindWhatAChainActionChanged() {
        RunOptions longer = options().withTraces(5000);
        assertThat(only(Vault.with(Bug.RESTART_UNLOCKS)
                                .withoutModelComparison()
                                .withoutProperty("V1")
                                .withoutProperty("C1")
                                .run(longer))
                        .property())
                .isEqualTo("C2");
        assertThat(only(Vault.with(Bug.ROLLBACK_KEEPS_TIME)
                                .withoutModelComparison()
                                .withoutProperty("V1")
                                .run(longer))
                        .property())
                .isEqualTo("C1");
    }

    @Test
    void aKeyThatOnlyTheWholeObservationShowsIsTracedToItsStep() {
        Finding finding = only(Vault.with(Bug.SILENT_SLOT)
                .withWeather(weather -> weather.withRestarts(false))
                .run(options()));
        assertThat(finding.evidence().operations()).containsExactly(new Vault.Deposit(new Vault.User(0), 991));
        assertThat(finding.text()).contains("hidden", "whole observation");
    }

    @Test
    void aFailureThatFollowsFromAnUnreportedChangeIsTracedToThatChange() {
        Finding finding = only(Vault.with(Bug.SILENT_SLOT, Bug.TRIPS_ON_SILENT_SLOT)
                .withWeather(weather -> weather.withRestarts(false))
                .run(options()));
        assertThat(finding.evidence().operations()).containsExactly(new Vault.Deposit(new Vault.User(0), 991));
    }

    @Test
    void keepingGoingCollectsEachBugOnce() {
        SystemResult result =
                Vault.with(Bug.EARLY, Bug.CAPS_AMOUNT, Bug.THROWS).run(options().keepingGoing());
        assertThat(result.findings())
                .extracting(Finding::property)
                .containsExactlyInAnyOrder("V1", "model", "sut-error");
    }

    @Test
    void aKnownDefectIsCountedAndHidesNothingElse() {
        BiPredicate<Vault.State, Operation> large =
                (state, operation) -> operation instanceof Vault.Deposit deposit && deposit.amount() > 900;
        assertThat(Vault.with(Bug.CAPS_AMOUNT)
                        .withKnown("cap", large)
                        .check(options())
                        .toString())
                .contains("steered round cap");
        assertThat(only(Vault.with(Bug.CAPS_AMOUNT, Bug.EARLY)
                                .withKnown("cap", large)
                                .run(options()))
                        .property())
                .isEqualTo("V1");
    }

    @Test
    void aPinnedFieldIsNeitherDrawnNorShrunk() {
        assertThat(only(Vault.with(Bug.EARLY).set("delay", "4").run(options()))
                        .evidence()
                        .branch()
                        .config())
                .isEqualTo(new Vault.Config(4, 0));
        assertThatThrownBy(() -> Vault.suite().set("delay", "0").run(options()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("delay must be 1 or more");
        assertThatThrownBy(() -> Vault.suite().set("dealy", "3")).hasMessageContaining("did you mean \"delay\"");
    }

    @Test
    void aRunThatChecksNothingIsNoPass() {
        assertThatThrownBy(() -> Vault.suite().withSteps(0).check(options()))
                .isInstanceOf(NoVerdictException.class)
                .hasMessageContaining("nothing was checked");
        assertThatThrownBy(() ->
                        Vault.suite().withoutAction("withdraw").demanding("V1").check(options()))
                .isInstanceOf(NoVerdictException.class)
                .hasMessageContaining("never reached: V1");
    }

    @Test
    void aRequirementThatThrowsIsNoFindingAgainstTheSut() {
        SystemResult result = Vault.suite()
                .withRequirements(Requirement.named("buggy", "")
                        .always((step, check) -> step.after("nothing").asLong()))
                .run(options());
        assertThat(result.findings()).isEmpty();
        assertThat(result.noVerdict()).contains("the requirement buggy threw java.lang.NullPointerException");
    }

    @Test
    void aScenarioShrinksAndReplays() {
        Suite<Vault.Config, Vault.State> suite = Vault.suite()
                .withScenario(Scenario.<Vault.State>named("room", "There is always room.", flow -> {
                            Outcome outcome = flow.perform(new Vault.Deposit(new Vault.User(3), 1));
                            flow.expect(outcome.isOk(), () -> "It was " + outcome);
                        })
                        .afterAnyPrefix());
        Finding finding = only(suite.onlyScenario("room").run(options().withOut(out)));
        assertThat(finding.length()).isEqualTo(2);
        assertThatThrownBy(() -> suite.replay(finding.file()))
                .hasMessageContaining("room broken")
                .hasMessageContaining("It was occupied");
        assertThatThrownBy(() -> Vault.suite().replay(finding.file()))
                .isInstanceOf(NoVerdictException.class)
                .hasMessageContaining("unknown scenario");
    }

    private Path record(String name, RunOptions options) {
        Path file = out.resolve(name + ".jsonl");
        try (Recorder recorder = new Recorder(file)) {
            Vault.suite().check(options.withRecorder(recorder));
        }
        return file;
    }
}
