package dev.chainstep.properties.update;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.update.Participant;
import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.UpdateConfig;
import dev.chainstep.model.update.UpdateOperation.CastVote;
import dev.chainstep.model.update.UpdateOperation.Endorse;
import dev.chainstep.model.update.UpdateOperation.SetStake;
import dev.chainstep.model.update.UpdateOperation.Tick;
import dev.chainstep.model.update.Vote;
import dev.chainstep.model.update.rules.UpdateState;
import dev.chainstep.properties.FileJob;
import dev.chainstep.properties.KnownDefect;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.report.Coverage;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.simulator.BuiltinNode;
import dev.chainstep.simulator.Weather;
import dev.chainstep.simulator.update.UpdateNodes;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Sut;
import dev.chainstep.sut.SutFactory;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class UpdateSuiteTest {
    private static final Suite<UpdateConfig, UpdateState> SUITE = UpdateSystem.SUITE;
    private static final RunOptions RUN = RunOptions.defaults()
            .withSeed(1)
            .withTraces(1000)
            .withThreads(1)
            .withExplore(0)
            .withoutSaving();
    private static final RunOptions UNSHRUNK = RUN.withShrinkTime(Duration.ofNanos(1));

    static Stream<String> faults() {
        return SUITE.faults().stream().map(BuiltinNode.SeededFault::name);
    }

    static Stream<String> defects() {
        return PrototypeDefects.ALL.map(KnownDefect::name).toJavaStream();
    }

    private static Finding found(Suite<UpdateConfig, UpdateState> suite, RunOptions options) {
        SystemResult result = suite.run(options);
        assertThat(result.findings()).hasSize(1);
        return result.findings().get(0);
    }

    @Test
    void theNodePassesAndTracesGoDeepAndExerciseEveryProperty() {
        SystemResult result = SUITE.demandingEveryProperty().check(RUN.withTraces(400));
        assertThat(result.reached("activated")).isGreaterThan(200);
        assertThat(result.reached("two-activations")).isGreaterThan(40);
        assertThat(result.reached("chain/rollback")).isPositive();
        assertThat(result.reached("chain/restart")).isPositive();
    }

    @Test
    void thePrototypesRecordingsBreakNoRequirement() {
        for (String file : List.of("examples.jsonl", "recorded.jsonl.gz")) {
            assertThat(SUITE.judge(FileJob.CHECK, Recording.file(file), RUN).passed())
                    .as(file)
                    .isTrue();
        }
    }

    @ParameterizedTest
    @MethodSource("faults")
    void everySeededFaultIsFound(String fault) {
        assertThat(found(SUITE.withFaults(fault), UNSHRUNK).foundAfterSteps()).isLessThan(100_000);
    }

    @ParameterizedTest
    @CsvSource({
        "stability-off-by-one, U2",
        "vote-threshold-inclusive, U7",
        "no-final-threshold, U11",
        "priority-inverted, U14 U18",
        "cutoff-ignored, U9 U11",
        "wrong-predecessor-accepted, U17 U18",
        "ballot-not-cleared, U7"
    })
    void theRequirementsAloneFindAFault(String fault, String properties) {
        assertThat(found(SUITE.withoutModelComparison().withFaults(fault), UNSHRUNK)
                        .property())
                .isIn(Splitter.on(' ').splitToList(properties));
    }

    @ParameterizedTest
    @CsvSource({"vote-threshold-inclusive, 6", "ballot-not-cleared, 8", "cutoff-ignored, 13"})
    void aFailureShrinksToTheFewestStepsThatShowIt(String fault, int steps) {
        assertThat(found(SUITE.withFaults(fault), RUN).length()).isEqualTo(steps);
    }

    @ParameterizedTest
    @CsvSource({"stability-off-by-one, 4", "ballot-not-cleared, 10"})
    void aFailureShrinksToTheFewestSlotsFromAnySeed(String fault, long slots) {
        for (int seed = 1; seed <= 5; seed++) {
            assertThat(found(SUITE.withFaults(fault), RUN.withSeed(seed)).evidence().operations().stream()
                            .mapToLong(operation -> operation instanceof ClockOperation tick ? tick.elapsed() : 1)
                            .sum())
                    .as("seed %s", seed)
                    .isEqualTo(slots);
        }
    }

    @Test
    void aFailureGivesWayToOneThatALongTickHidUnlessAllAreWanted() {
        Suite<?, ?> late = SUITE.withFaults("stability-off-by-one");
        RunOptions hiding = RUN.withSeed(3).withTraces(1);
        assertThat(late.run(hiding).findings()).extracting(Finding::property).containsExactly("U2");
        assertThat(late.run(hiding.keepingGoing()).findings())
                .extracting(Finding::property)
                .startsWith("U5");
    }

    @Test
    void aFailureTellsItsTallyOnce() {
        assertThat(found(SUITE.withFaults("cutoff-ignored"), RUN).text()).containsOnlyOnce("The cutoff was slot");
    }

    @ParameterizedTest
    @MethodSource("defects")
    void aKnownDefectIsSteeredClearOf(String defect) {
        long needed = found(SUITE.withFaults(defect), UNSHRUNK).foundAfterSteps();
        SystemResult result = SUITE.withFaults(defect).withKnown(defect).check(RUN.withTraces(needed / 100 + 30));
        assertThat(result.coverage().count(Coverage.Kind.KNOWN, defect)).isPositive();
    }

    @Test
    void aKnownDefectHidesNoOtherFault() {
        Suite<UpdateConfig, UpdateState> suite =
                SUITE.withFaults("zero-stake-activation", "cutoff-ignored").withKnown("zero-stake-activation");
        assertThat(found(suite, UNSHRUNK).text()).contains("too late");
    }

    @Test
    void aForkDeeperThanTheWindowBreaksC3() {
        Finding finding = found(SUITE.withWeather(weather -> weather.withForks(Weather.Forks.DEEP)), RUN);
        assertThat(finding.property()).isEqualTo("C3");
        assertThat(finding.length()).isLessThanOrEqualTo(15);
    }

    @Test
    void aNodeThatNeverSchedulesFailsEveryScenario() {
        for (String scenario : List.of("C4", "lower-rival-first", "cancellation-makes-way")) {
            Suite<UpdateConfig, UpdateState> suite = only(
                    scenario,
                    () -> new Tampered(
                            (operation, node) -> operation instanceof Endorse ? Reply.ok() : node.perform(operation)));
            assertThat(found(suite.onlyScenario(scenario), UNSHRUNK).property()).isEqualTo(scenario);
        }
    }

    @Test
    void u23FailsWhenARejectedActionLeavesATrace() {
        Suite<UpdateConfig, UpdateState> suite = only(
                "U23",
                () -> new Tampered((operation, node) -> {
                    Reply reply = node.perform(operation);
                    if (!reply.outcome().isOk()) {
                        node.perform(new SetStake(Role.IMPL, new Participant(1), 0));
                    }
                    return reply;
                }));
        assertThat(found(suite, UNSHRUNK).property()).isEqualTo("U23");
    }

    @Test
    void u24FailsWhenHeadsCount() {
        Suite<UpdateConfig, UpdateState> suite = only(
                "U24",
                () -> new Tampered((operation, node) -> {
                    if (operation instanceof CastVote vote) {
                        node.perform(new SetStake(vote.role(), vote.voter(), 1));
                    }
                    return node.perform(operation);
                }));
        assertThat(found(suite, UNSHRUNK).property()).isEqualTo("U24");
    }

    @Test
    void u25FailsWhenARepeatedVoteCounts() {
        Suite<UpdateConfig, UpdateState> suite = only("U25", () -> {
            Operation[] last = {new Tick(0)};
            return new Tampered((operation, node) -> {
                boolean repeat = operation.equals(last[0]);
                last[0] = operation;
                return node.perform(
                        repeat && operation instanceof CastVote vote
                                ? CastVote.of(
                                        vote.role(), vote.proposal().value(), vote.voter(), Vote.ABSTAIN, vote.signed())
                                : operation);
            });
        });
        assertThat(found(suite, UNSHRUNK).property()).isEqualTo("U25");
    }

    /** The suite with one property, and no comparison with the model. */
    private static Suite<UpdateConfig, UpdateState> only(String property, SutFactory<UpdateConfig> sut) {
        Suite<UpdateConfig, UpdateState> suite = SUITE.withoutModelComparison().withSut(sut);
        for (String other : suite.parts().statements().keySet()) {
            suite = other.equals(property) ? suite : suite.withoutProperty(other);
        }
        return suite;
    }

    /** The built-in node behind a layer that may change what it is told. */
    private static final class Tampered implements Sut<UpdateConfig> {
        interface Layer {
            Reply perform(Operation operation, Sut<UpdateConfig> node) throws Exception;
        }

        private final Sut<UpdateConfig> node = new UpdateNodes().create(Set.of());
        private final Layer layer;

        Tampered(Layer layer) {
            this.layer = layer;
        }

        @Override
        public void start(UpdateConfig config) throws Exception {
            node.start(config);
        }

        @Override
        public Reply perform(Operation operation) throws Exception {
            return layer.perform(operation, node);
        }

        @Override
        public Observation observe() throws Exception {
            return node.observe();
        }
    }
}
