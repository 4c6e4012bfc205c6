package dev.chainstep.sut.evm.contracts;

import static dev.chainstep.sut.evm.contracts.Samples.BRIEFLY;
import static dev.chainstep.sut.evm.contracts.Samples.SEARCHING;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chainstep.properties.FileJob;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.properties.report.SystemResult.Insight;
import dev.chainstep.sut.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NoModelTest {
    private static Finding failureOf(Suite<?, ?> suite) {
        SystemResult result = suite.run(SEARCHING);
        assertThat(result.findings()).as("%s", result).isNotEmpty();
        return result.findings().get(0);
    }

    private static Finding failureOf(String contract) {
        return failureOf(Samples.named(contract).suite());
    }

    private static SystemResult briefRunOf(String contract) {
        return Samples.named(contract).suite().run(BRIEFLY);
    }

    @Test
    void eachAssertIsAFailureOfItsOwnWithDecodedEvents() {
        List<Finding> found = Samples.named("TwoAsserts")
                .suite()
                .run(SEARCHING.withTraces(30).keepingGoing())
                .findings();
        assertThat(found)
                .extracting(Finding::property)
                .containsExactlyInAnyOrder("assert at Samples.sol:17", "assert at Samples.sol:18");
        assertThat(found)
                .anySatisfy(each -> assertThat(each.text())
                        .contains(
                                "(to: -777) by alice",
                                "emit TwoAsserts.Moved(by: alice, note: 0x",
                                "assert(level != -777);"));
    }

    @Test
    void aSenderWithCodeCallsBackUnlessSheIsLeftOut() {
        assertThat(failureOf("Bank").text())
                .contains("mallory calls back: Bank.withdraw()", "echidna_solvent returned false");
        Samples.named("Bank").excluding("mallory").suite().check(SEARCHING.withTraces(6));
    }

    @Test
    void aFunctionThatIsLeftOutIsNotCalledInPlainWalksEither() {
        SystemResult result =
                Samples.named("TwoAsserts").excluding("move").suite().run(BRIEFLY.withExplore(0));
        assertThat(result.insight().functions())
                .extracting(Insight.Calls::function)
                .contains("TwoAsserts.check")
                .doesNotContain("TwoAsserts.move");
    }

    @Test
    void timeMovesToTheSecondThatIsCompared() {
        assertThat(failureOf("Deadline").text()).contains("123,456 seconds");
    }

    @Test
    void hashesAndEncodedCallsAreCarriedFromStepToStep() {
        Finding found = failureOf("Orders");
        assertThat(found.length()).isEqualTo(3);
        assertThat(found.text()).contains("(target: Flag, data: raise(times: 3), memo: \"\")");
    }

    @Test
    void aFunctionThatNoSenderMayCallIsReachedThroughAProposal() {
        assertThat(failureOf("Council").text())
                .contains("Council.execute", "(target: Council, value: 0, data: resize(to: 0))");
    }

    @Test
    void shrinkingGivesLaterStepsTheHashesThatAShorterTraceMakes(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("long.jsonl"), """
                {"chainstep":1,"system":"Tickets","config":{}}
                {"do":{"action":"Tickets.issue","from":"bob"}}
                {"do":{"action":"Tickets.issue","from":"bob"}}
                {"do":{"action":"Tickets.redeem","from":"bob","args":{"id":"0xb10e2d527612073b26eecdfd717e6a320cf44b4afac2b0732d9fcbe2b7fa0cf6"}}}
                """);
        SystemResult shrunk = Samples.named("Tickets").suite().judge(FileJob.SHRINK, file, BRIEFLY);
        assertThat(shrunk.findings())
                .singleElement()
                .extracting(Finding::length)
                .isEqualTo(2);
    }

    @Test
    void constructorArgumentsAreDrawnOrPinnedAndLibrariesAreLinked() {
        assertThat(failureOf("Capped").text()).contains("cap_ 1", "reverted with \"over\"");
        Suite<?, ?> suite = Contracts.of(Samples.BUILD, "Capped").suite().set("cap_", "510");
        suite.check(BRIEFLY);
        assertThat(suite.set("cap_", "0").run(BRIEFLY).noVerdict()).contains("constructor reverted with \"no cap\"");
        assertThatThrownBy(() -> suite.set("cap", "1"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("cap_");
    }

    @Test
    void aProxyIsTestedAsItsLogicAfterSetUp() {
        Finding found = failureOf("Proxied");
        assertThat(found.property()).isEqualTo("Logic.invariant_owned");
        assertThat(found.length()).isEqualTo(1);
    }

    @Test
    void aDiamondIsCalledAsItselfAndAsEachFacetThatItHasOrGets() {
        Finding found = failureOf("Diamond");
        assertThat(found.property()).isEqualTo("Diamond.invariantBelowTwo");
        assertThat(found.text()).contains("Diamond.cut", "Counting.raise", "Doubling.double");
    }

    @Test
    void aPickyConstructorIsSatisfiedAndStringsAndShortBytesAreMatched() {
        assertThat(failureOf("Picky").text()).contains("(word: \"sesame\", tag: 0xcafe0001)");
    }

    @Test
    void anInvariantCanBeLeftOutAndForgesOwnFunctionsAre() {
        assertThat(failureOf("ForgeTest").property()).isEqualTo("ForgeTest.invariant_never");
        Samples.named("ForgeTest").excluding("invariant_never").suite().check(BRIEFLY);
    }

    @Test
    void contractsThatAStepCreatesAreTested() {
        assertThat(failureOf("Factory").text()).contains("Factory.make", "Child.poke");
    }

    @Test
    void anInvariantThatIsFalseAtTheStartFailsAndOneThatRevertsIsAMistakeOfSetUp() {
        assertThat(failureOf("Stillborn").failure().step()).isZero();
        assertThat(briefRunOf("Unready").noVerdict()).contains("\"no oracle\"", "mistake of set-up");
    }

    @Test
    void runningOutOfGasIsACountedRejection() {
        SystemResult result =
                Samples.named("Spinner").suite().run(BRIEFLY.withTraces(1).withLongestTrace(4));
        assertThat(result.findings()).isEmpty();
        assertThat(result.toString()).containsPattern("Spinner.spin 0% \\(\\d+ out of gas\\)");
    }

    @Test
    void aRunThatProvesNothingSaysWhy() {
        assertThat(briefRunOf("Samples.sol:Meter").noVerdict()).contains("nothing was checked");
        assertThat(briefRunOf("Locked").noVerdict()).contains("nearly every call reverted");
        assertThat(briefRunOf("Cheater").noVerdict()).contains("() calls the cheatcode warp(uint256)");
    }

    @Test
    void anUpgradeFailsOnEventsAndOnViewsThatDiffer() {
        Contracts old = Samples.named("Samples.sol:Meter");
        SystemResult result = Samples.named("Upgrades.sol:Meter")
                .withReference(old)
                .suite()
                .run(SEARCHING.withTraces(12).keepingGoing());
        assertThat(result.findings())
                .extracting(each -> each.failure().differences().get(0).kind())
                .containsExactlyInAnyOrder("events", "view/Meter.used/*");
        assertThat(result.unchecked()).anyMatch(sentence -> sentence.contains("Meter.reset"));
        old.withReference(old).suite().check(BRIEFLY);
    }

    @Test
    void aSavedFailureReplaysAndHasAFoundryTestBesideIt(@TempDir Path folder) throws IOException {
        Suite<?, ?> suite = Samples.named("Hider").suite();
        Path saved = requireNonNull(
                suite.run(SEARCHING.withOut(folder)).findings().get(0).file());
        assertThatThrownBy(() -> suite.replay(saved)).hasMessageContaining("assert(msg.sender != address(this));");
        assertThat(Files.readString(Path.of(saved.toString().replace(".jsonl", ".t.sol"))))
                .contains(
                        "deploy(\"Samples.sol:Hider\"",
                        "new Spy().spyOn(theHider);",
                        "abi.encodeWithSignature(\"outer()\")");
    }

    @Test
    void theLinesThatRanAreToldFromThoseThatDidNot() {
        List<Insight.Line> lines = Samples.named("TwoAsserts")
                .excluding("check")
                .suite()
                .run(BRIEFLY)
                .insight()
                .sources()
                .get(0)
                .lines();
        assertThat(lines)
                .filteredOn(Insight.Line::ran)
                .extracting(Insight.Line::number)
                .contains(12, 13);
        assertThat(lines)
                .filteredOn(line -> !line.ran())
                .extracting(Insight.Line::number)
                .contains(17, 18);
    }
}
