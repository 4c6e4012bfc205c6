package dev.chainstep.properties.boundary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.boundary.BoundaryConfig;
import dev.chainstep.model.boundary.BoundaryKeys;
import dev.chainstep.model.boundary.EpochPhase;
import dev.chainstep.model.boundary.UnitRun;
import dev.chainstep.model.boundary.rules.Ledger;
import dev.chainstep.model.internal.Records;
import dev.chainstep.properties.FileJob;
import dev.chainstep.properties.Lockstep;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.invariant.Label;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.simulator.boundary.Fault;
import dev.chainstep.simulator.boundary.LedgerNode;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Sut;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class BoundarySuiteTest {
    private static final Suite<BoundaryConfig, Ledger> SUITE = BoundarySuite.create();
    private static final RunOptions OPTIONS =
            RunOptions.defaults().withSeed(1).withTraces(2000).withThreads(1).withoutSaving();

    @Test
    void theNodeAgreesWithTheModelInEverySituation() {
        SystemResult result =
                SUITE.demandingEveryProperty().check(OPTIONS.withTraces(300).withExplore(0));

        assertThat(BoundaryLabels.all()).extracting(Label::name).allMatch(label -> result.reached(label) > 0);
    }

    @ParameterizedTest
    @EnumSource
    void eachFaultIsFoundAndShrunk(Fault fault) {
        assertThat(find(SUITE.withFaults(Records.nameOf(fault))).length()).isLessThanOrEqualTo(20);
    }

    @ParameterizedTest
    @CsvSource({
        "pledge-per-shard,          B5",
        "resume-from-zero,          B3",
        "resume-from-zero,          B4",
        "unpinned-shard-count,      B6",
        "ewrap-reruns,              B2",
        "finalize-skipped,          B3",
        "cursor-before-archive,     B3",
        "tally-in-memory,           B3",
        "withdrawal-keeps-treasury, B7"
    })
    void aPropertyAloneCatchesItsFault(String fault, String property) {
        SystemResult result = only(property)
                .withFaults(fault)
                .run(OPTIONS.withShrinkTime(Duration.ZERO).withExplore(0));

        assertThat(result.findings()).extracting(Finding::property).containsExactly(property);
    }

    @Test
    void invarianceAloneShrinksThePledgeFaultToOnePoolAndAFewAccounts() {
        Branch shrunk =
                find(only("B5").withFaults("pledge-per-shard")).evidence().branch();

        assertThat(shrunk.tip().after(BoundaryKeys.POOL_GO)).hasSize(1);
        assertThat(shrunk.tip().after(KeyPattern.of("account/**")).keySet().stream()
                        .map(key -> key.id(0))
                        .distinct())
                .hasSizeBetween(1, 3);
    }

    @ParameterizedTest
    @EnumSource(names = {"CHECK", "REPLAY"})
    void theExampleTracesPass(FileJob job) {
        SystemResult result =
                SUITE.judge(job, Path.of("../simulator/src/test/resources/boundary/examples.jsonl"), OPTIONS);

        assertThat(result.passed()).as("%s", result).isTrue();
        assertThat(result.exercised("B7")).isPositive();
    }

    @Test
    void aFailureInALateEpochShrinksToALedgerThatStartsThere() {
        Suite<BoundaryConfig, Ledger> late = SUITE.withFaults("mir-always-adds").withOpening(flow -> {
            for (int unit = 0; unit < 15; unit++) {
                flow.perform(new UnitActions.RunDueUnit());
            }
        });

        Finding finding = find(late);

        assertThat(finding.originalLength()).isGreaterThan(15);
        assertThat(finding.length()).isEqualTo(2);
    }

    @Test
    void conservationJudgesTheGenesisToo() {
        Finding finding = find(only("B7").withSut(() -> new Sut<BoundaryConfig>() {
            private final LedgerNode node = new LedgerNode(Set.of());

            @Override
            public void start(BoundaryConfig config) {
                node.start(config);
            }

            @Override
            public Reply perform(Operation operation) throws Exception {
                return node.perform(operation);
            }

            @Override
            public Observation observe() {
                return node.observe().put("account/999999/rewards", 1);
            }
        }));

        assertThat(finding.failure().step()).isZero();
        assertThat(finding.failure().message()).contains("but maxSupply is");
    }

    @Test
    void aLedgerOfAGivenSizeRewardsEveryAccount() {
        BoundaryConfig config = LedgerConfigs.ofSize(1000, 1);
        Lockstep<Ledger> lockstep = SUITE.start(config);

        for (EpochPhase phase : EpochPhase.values()) {
            assertThat(lockstep.perform(UnitRun.of(phase, config.epoch()))).isEqualTo(Outcome.OK);
        }

        assertThat(lockstep.observed().after(BoundaryKeys.REWARDS)).hasSize(1000);
    }

    private static Suite<BoundaryConfig, Ledger> only(String property) {
        Suite<BoundaryConfig, Ledger> suite = SUITE.withoutModelComparison();
        for (String other : List.of("B2", "B3", "B4", "B5", "B6", "B7")) {
            suite = other.equals(property) ? suite : suite.withoutProperty(other);
        }
        return suite;
    }

    private static Finding find(Suite<BoundaryConfig, Ledger> suite) {
        List<Finding> findings = suite.run(OPTIONS).findings();
        assertThat(findings).hasSize(1);
        return findings.get(0);
    }
}
