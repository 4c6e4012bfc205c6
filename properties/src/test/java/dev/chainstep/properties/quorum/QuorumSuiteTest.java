package dev.chainstep.properties.quorum;

import static dev.chainstep.properties.quorum.Scripts.*;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.quorum.QuorumConfig;
import dev.chainstep.model.quorum.QuorumKeys;
import dev.chainstep.model.quorum.Rejections;
import dev.chainstep.model.quorum.rules.QuorumState;
import dev.chainstep.properties.FileJob;
import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Scenario;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.invariant.Label;
import dev.chainstep.properties.quorum.SetUp.Fill;
import dev.chainstep.properties.quorum.SetUp.Quorums;
import dev.chainstep.properties.quorum.SetUp.Users;
import dev.chainstep.properties.quorum.actions.Numbers;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.SystemResult;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class QuorumSuiteTest {
    private static final int LONGEST_COUNTEREXAMPLE = 15;

    @Test
    void aRunReachesEveryActionReasonRequirementAndLabel() {
        Suite<QuorumConfig, QuorumState> suite = QuorumSuite.create();
        SystemResult result = suite.demandingEveryProperty().check(seeded(500).withExplore(0));

        SortedMap<String, SortedMap<String, Long>> outcomes = result.coverage().outcomes();
        assertThat(suite.model().operationsByName().keySet())
                .hasSize(18)
                .allMatch(action -> outcomes.get(action).containsKey("ok"));
        assertThat(outcomes.values().stream().flatMap(counts -> counts.keySet().stream()))
                .containsAll(Lists.transform(Rejections.ALL, Outcome::name));
        assertThat(Stream.of(QuorumLabels.all()).map(Label::name)).allMatch(label -> result.reached(label) > 0);
    }

    @Test
    void theCurveResultsThatAnEarlierRunLeftDoNotChangeWhatASeedSends() {
        RunOptions options = seeded(8).withActions(RunOptions.Actions.DERIVED);

        assertThat(QuorumSuite.create().run(options).coverage().outcomes())
                .isEqualTo(QuorumSuite.create().run(options).coverage().outcomes());
    }

    @TestFactory
    Stream<DynamicTest> aSeededFaultIsFoundAndShrunk() {
        return QuorumSuite.create().faults().stream()
                .map(fault -> DynamicTest.dynamicTest(
                        fault.name(),
                        () -> assertThat(QuorumSuite.create()
                                        .withFaults(fault.name())
                                        .run(seeded(500))
                                        .findings())
                                .singleElement()
                                .matches(found -> found.length() <= LONGEST_COUNTEREXAMPLE)));
    }

    @TestFactory
    Stream<DynamicTest> aFalseClaimIsRefutedByAShortTrace() {
        return FalseClaims.ALL.stream()
                .map(claim -> DynamicTest.dynamicTest(claim.id(), () -> {
                    Finding refutation = Iterables.getOnlyElement(QuorumSuite.create()
                            .withRequirements(claim)
                            .run(seeded(500))
                            .findings());
                    assertThat(refutation.property()).isEqualTo(claim.id());
                    assertThat(refutation.length()).isLessThanOrEqualTo(10);
                }));
    }

    @TestFactory
    Stream<DynamicTest> aFlowRunsToItsEndInEveryTrace() {
        return Flows.ALL.stream()
                .map(flow -> DynamicTest.dynamicTest(
                        flow.name(),
                        () -> assertThat(QuorumSuite.create()
                                        .onlyScenario(flow.name())
                                        .run(seeded(8)))
                                .matches(result -> result.passed() && result.exercised(flow.name()) == 8)));
    }

    @Test
    void aFlowChurnsInEveryTrace() {
        SystemResult result = QuorumSuite.create()
                .onlyScenario("churnAll_deregisterAll_reregisterAll")
                .check(RunOptions.defaults().withSeed(1).withTraces(32));

        assertThat(result.reached("churn")).isEqualTo(32);
    }

    @Test
    void theSetUpDecidesTheOpening() {
        SetUp setUp =
                SetUp.any().quorums(Quorums.ONE, Quorums.TWO).fill(Fill.EMPTY).users(Users.ALTERNATIVE);
        Suite<QuorumConfig, QuorumState> suite = QuorumSuite.create(setUp);

        SystemResult result = suite.onlyScenario("registerAll_deregisterAll").check(seeded(40));

        SortedMap<String, SortedMap<String, Long>> outcomes = result.coverage().outcomes();
        assertThat(outcomes).containsOnlyKeys("createQuorum", "deposit", "tick", "register", "eject");
        assertThat(outcomes.get("register")).containsExactly(Map.entry("ok", 40L));
        assertThat(outcomes.get("createQuorum").get("ok")).isStrictlyBetween(40L, 80L);
    }

    @Test
    void aFlowOfOnesOwnRuns() {
        Scenario<QuorumState> comeback = Scenario.named(
                "comeback",
                "An operator that an update removed can return.",
                flow -> User.newcomer(flow)
                        .registerAll()
                        .withdrawEverything()
                        .updateStakes()
                        .depositEverywhere()
                        .registerAll());
        SetUp setUp = SetUp.any().numbers(Numbers.ORIGINAL).fill(Fill.SOME).minimumStake(SetUp.MinimumStake.SOME);

        SystemResult result = QuorumSuite.create(setUp)
                .withScenario(comeback)
                .onlyScenario("comeback")
                .check(seeded(10));

        assertThat(result.reached("return-after-leaving")).isEqualTo(10);
    }

    @Test
    void theSmallestConfigsRun() {
        for (QuorumConfig config : List.of(
                new QuorumConfig(0, 0), new QuorumConfig(0, 1), new QuorumConfig(1, 0), new QuorumConfig(1, 1))) {
            assertThat(QuorumSuite.create()
                            .withConfig(config)
                            .withSteps(50)
                            .check(seeded(20))
                            .coverage()
                            .steps())
                    .isPositive();
        }
    }

    @Test
    void aChurnFaultIsExplainedAndMarked() throws URISyntaxException {
        Path script = Path.of(
                getClass().getResource("/scripts/churn-with-two-targets.jsonl").toURI());
        Finding finding = QuorumSuite.create()
                .withFaults("churn-kicks-first-target")
                .judge(FileJob.REPLAY, script, seeded(1))
                .findings()
                .get(0);

        assertThat(finding.text()).contains("was full. Newcomer");
        Branch branch = finding.evidence().branch();
        Narrator narrator = new QuorumNarrator();
        assertThat(narrator.marks(branch)).extracting(Narrator.Mark::kind).contains("wrong churn");
        assertThat(branch.tip().transitions(QuorumKeys.QUORUMS))
                .flatMap(narrator::explain)
                .anyMatch(line -> line.endsWith("left, not the target.") || line.endsWith("nobody left."));
    }
}
