package dev.chainstep.engine.internal.run;

import static dev.chainstep.engine.internal.run.Counter.traces;
import static dev.chainstep.engine.internal.run.SearchTest.only;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chainstep.engine.internal.run.Counter.Add;
import dev.chainstep.engine.internal.run.Counter.Config;
import dev.chainstep.engine.internal.run.Counter.Node;
import dev.chainstep.engine.internal.run.Counter.Take;
import dev.chainstep.model.Answer;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Model;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.RuleModel;
import dev.chainstep.model.Value;
import dev.chainstep.model.View;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.FileJob;
import dev.chainstep.properties.LockstepAction;
import dev.chainstep.properties.Recorder;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.invariant.Requirement;
import dev.chainstep.properties.invariant.SecondRun;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.simulator.BuiltinNode;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Support;
import dev.chainstep.sut.Sut;
import dev.chainstep.sut.SutFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WrongSutNeverPassesTest {
    @TempDir
    Path out;

    private static Suite<Config, Long> adding() {
        return Counter.suite().withoutAction("take");
    }

    @Test
    void aRuleThatChangesItsStateInPlaceIsNamedWhateverTheSutDoes() {
        record Seen(Set<Integer> amounts) {}
        RuleModel<Config, Seen> hidden = RuleModel.named("counter", Config.class, config -> new Seen(new HashSet<>()))
                .withRule(
                        Add.class,
                        (seen, add) -> Answer.ok(seen.amounts.add(add.amount()) ? seen : new Seen(seen.amounts)))
                .withRule(Take.class, (seen, take) -> Answer.ok(seen));
        Sut<Config> idle = new Node() {
            @Override
            public Reply perform(Operation operation) {
                return Reply.ok();
            }

            @Override
            public Observation observe() {
                return new Observation().put("total", 0);
            }
        };
        for (RuleModel<Config, Seen> model : List.of(
                hidden.withKeys(View.key("total", seen -> seen.amounts.size())),
                hidden.withKeys(View.key("total", seen -> 0)))) {
            SystemResult result = Counter.withActions(Suite.ofConfig(model, new Config(0)))
                    .withSut(() -> idle)
                    .run(traces(5));
            assertThat(result.findings()).isEmpty();
            assertThat(result.noVerdict()).contains("rule for add changes the state");
        }
    }

    @Test
    void theFirstTraceOfEveryShardComparesWholeObservations() {
        Suite<Config, Long> suite = adding().withSut(() -> new Node() {
                    @Override
                    public Observation observe() {
                        return steps == 3 ? new Observation() : super.observe();
                    }
                })
                .withSteps(20);
        assertThat(only(suite.run(traces(1))).length()).isEqualTo(3);
        assertThat(only(suite.run(traces(50).withShard(4, 4))).foundAfterSteps())
                .isEqualTo(3);
    }

    @Test
    void aKeyThatStaysWrongShowsAtTheEndOfAnyTrace() {
        AtomicInteger started = new AtomicInteger();
        Finding finding = only(adding().withSteps(20)
                .withSut(() -> new Node() {
                    @Override
                    public void start(Config config) {
                        started.incrementAndGet();
                        super.start(config);
                    }

                    @Override
                    public Observation observe() {
                        return super.observe().put("leak", started.get() >= 6 && steps >= 2 ? 1 : null);
                    }
                })
                .run(traces(6)));
        assertThat(finding.length()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({"1.10,1.1", "2.0,2", "2,2.0", "-0,0", "6/12,1/2"})
    void textIsComparedExactlyAndNumbersInAnySpelling(String held, String shown) {
        for (Function<Object, Object> wrap :
                List.<Function<Object, Object>>of(value -> value, List::of, value -> Map.of("field", value))) {
            assertThat(showing(wrap.apply(held), wrap.apply(shown)).findings()).hasSize(1);
            assertThat(showing(wrap.apply(held), wrap.apply(held)).passed()).isTrue();
            assertThat(showing(wrap.apply(Value.of(held).asRatio()), wrap.apply(shown))
                            .passed())
                    .isTrue();
        }
    }

    private static SystemResult showing(Object held, Object shown) {
        Model<Config, Long> model = Counter.MODEL.withKeys(View.key("version", total -> total > 20 ? held : null));
        return Counter.withActions(Suite.ofConfig(model, new Config(0)))
                .withoutAction("take")
                .withSteps(30)
                .withSut(() -> new Node() {
                    @Override
                    public Reply perform(Operation operation) throws Exception {
                        return Reply.of(super.perform(operation).outcome());
                    }

                    @Override
                    public Observation observe() {
                        return super.observe().put("version", total > 20 ? shown : null);
                    }
                })
                .run(traces(1));
    }

    static class Pay extends LockstepAction<Long> {
        @Override
        public Operation generate(Long state, Draw draw) {
            return new Add(1);
        }
    }

    @Test
    void onlyANameMakesOneActionReplaceAnother() {
        Pay pay = new Pay();
        Suite<Config, Long> suite = Counter.suite()
                .withAction(pay)
                .withAction(new Pay())
                .withAction(new Pay() {})
                .withAction(new Pay() {})
                .withAction("add", (state, draw) -> new Add(2))
                .withAction(3, pay);
        assertThat(suite.actionNames()).containsExactly("take", "Pay#2", "action", "action#2", "add", "Pay");
    }

    private static Suite<Config, Long> withNode() {
        return Counter.suite().withBuiltinNode(new BuiltinNode<>() {
            @Override
            public List<SeededFault> faults() {
                return List.of(
                        new SeededFault("rich", "It starts with 1."), new SeededFault("idle", "It does no harm."));
            }

            @Override
            public Sut<Config> create(Set<String> faults) {
                return faults.contains("rich") ? new Rich() : new Node();
            }
        });
    }

    private static final class Rich extends Node {
        @Override
        public void start(Config config) {
            super.start(new Config(1));
        }
    }

    @Test
    void faultsNeverTakeTheUsersSutAway() {
        Suite<Config, Long> own = withNode().withSut(Rich::new);
        assertThat(own.withFaults().run(traces(1)).sut()).isEqualTo(Rich.class.getName());
        assertThatThrownBy(() -> own.withFaults("idle"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("withBuiltinSut");
        assertThat(own.withBuiltinSut().withFaults("idle").run(traces(1)).sut()).isEqualTo("builtin --fault idle");
    }

    @Test
    void aFailurePassesOnAnotherSutOnlyIfThatIsAskedFor() throws IOException {
        Path file =
                only(withNode().withSut(Rich::new).run(traces(1).withOut(out))).file();
        assertThat(Files.readString(file)).contains(Rich.class.getName());
        Files.writeString(file, "{\"do\":{\"action\":\"add\",\"amount\":1}}\n", StandardOpenOption.APPEND);
        for (FileJob job : List.of(FileJob.REPLAY, FileJob.SHRINK)) {
            assertThatThrownBy(() -> withNode().judge(job, file, traces(1).onDefaultSut()))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContainingAll(file + ":1", "Rich", "--sut builtin");
        }
        assertThat(withNode().withBuiltinSut().replay(file).sut()).isEqualTo("builtin");
    }

    @Test
    void aSearchInWhichNothingIsAcceptedProvesNothingThoughItsRecordingPasses() {
        Path file = out.resolve("rejections.jsonl");
        try (Recorder recorder = new Recorder(file)) {
            assertThat(Counter.suite()
                            .withoutAction("add")
                            .run(traces(3).withRecorder(recorder))
                            .noVerdict())
                    .contains("accepted none");
        }
        assertThat(Counter.suite().replay(file).passed()).isTrue();
        assertThat(Vault.suite().withoutAction("deposit").run(traces(3)).noVerdict())
                .contains("accepted none");
    }

    @Test
    void aRequirementAboutNoKeyProvesNothing() {
        Requirement named = Requirement.named("positive", "");
        for (Requirement mistyped : List.of(
                named.onTransition("totla", (change, check) -> check.fail("never")),
                named.whileIn(KeyPattern.of("totla"), Value.of(1), (key, fragment, check) -> check.fail("never")),
                named.always((step, check) -> check.that(step.after("totla") == null, () -> "never")),
                named.always((step, check) ->
                        check.that(step.transitions(KeyPattern.of("totla")).isEmpty(), () -> "never")))) {
            assertThat(Counter.suite().withRequirements(mistyped).run(traces(2)).noVerdict())
                    .contains("\"totla\"; did you mean \"total\"?");
            assertThat(Counter.withNoModel()
                            .withRequirements(mistyped)
                            .run(traces(2))
                            .noVerdict())
                    .contains("did you mean \"total\"?");
        }
    }

    @Test
    void knownDefectsThatStopNearlyEveryTraceProveNothing() {
        Suite<Config, Long> suite =
                Counter.suite().withSteps(10).withConfigs(draw -> new Config(draw.oneIn(50) ? 1_000_000 : 0));
        assertThat(suite.withKnown("poor", (total, operation) -> total == 0)
                        .run(traces(200).withExplore(0))
                        .noVerdict())
                .contains("known defects stopped nearly every trace", "poor");
    }

    @Test
    void aSuiteWithNothingToSendSaysSoLongBeforeItsTimeIsUp() {
        SystemResult result = Counter.suite()
                .withSut(() -> new Node() {
                    @Override
                    public Support support() {
                        return Support.DEFAULT.taking();
                    }
                })
                .run(RunOptions.defaults().withTime(Duration.ofHours(1)).withoutSaving());
        assertThat(result.noVerdict()).contains("nothing was checked");
    }

    @Test
    void aSummaryOwnsUpToDroppedDrawsAndSkippedSecondRuns() {
        RuleModel<Config, Long> model = RuleModel.named("counter", Config.class, Config::start)
                .withRule(Add.class, (total, add) -> Answer.anyOf(Answer.ok(total + add.amount()), Answer.rejected()))
                .withRule(
                        Take.class,
                        (total, take) ->
                                take.amount() > 4 ? Answer.malformed("large") : Answer.<Long>impossible("closed"))
                .withKeys(View.key("total", total -> total));
        SystemResult result = Counter.withActions(Suite.ofConfig(model, new Config(0)))
                .withSecondRuns(SecondRun.named(
                                "again", "", (first, second) -> first.steps().forEach(second::repeat))
                        .sampledEvery(1))
                .run(traces(3));
        assertThat(result.coverage().outcomes()).containsOnlyKeys("add");
        assertThat(String.join("\n", result.unchecked()))
                .contains("take that the model called malformed", "called impossible", "second runs that were skipped");
    }

    @Test
    void someTracesAreLongByDefault() {
        Finding finding = only(adding().withSut(() -> new Node() {
                    @Override
                    public Reply perform(Operation operation) throws Exception {
                        return steps == 300 ? Reply.rejected("full") : super.perform(operation);
                    }
                })
                .run(traces(20).withShrinkTime(Duration.ZERO)));
        assertThat(finding.length()).isEqualTo(301);
    }

    @Test
    void withNoModelRequirementsAndTheSutsOwnObservationStillJudge() {
        Requirement small = Requirement.named("small", "")
                .onTransition("total", (change, check) -> check.that(change.to().asLong() < 30, () -> "It is large."));
        assertThat(only(Counter.withNoModel().withRequirements(small).run(traces(50)))
                        .property())
                .isEqualTo("small");
        assertThat(only(Counter.withNoModel()
                                .withSut(() -> new Node() {
                                    @Override
                                    public Observation observe() {
                                        return new Observation().put("total", Math.min(total, 5));
                                    }
                                })
                                .run(traces(50)))
                        .property())
                .isEqualTo("changes");
    }

    @Test
    void withNoModelEveryTraceThatRestartsIsRunAgainWithout() {
        Finding finding = only(Counter.withNoModel()
                .withSut(() -> new Node() {
                    int bonus;

                    @Override
                    public void start(Config config) {
                        super.start(config);
                        bonus = 0;
                    }

                    @Override
                    public Reply perform(Operation operation) throws Exception {
                        boolean restart = operation instanceof ChainOperation;
                        bonus += restart ? 1 : 0;
                        return restart
                                ? Reply.ok()
                                : super.perform(
                                        operation instanceof Add add ? new Add(add.amount() + bonus) : operation);
                    }

                    @Override
                    public Support support() {
                        return Support.DEFAULT.withRestart();
                    }
                })
                .run(traces(12)));
        assertThat(finding.property()).isEqualTo("C2");
        assertThat(finding.length()).isEqualTo(2);
    }

    @Test
    void aReferenceNeedsNeitherModelNorActions() {
        SutFactory<Config> lastRelease = Rich::new;
        RunOptions options = traces(5);
        assertThatThrownBy(() -> {
                    Suite.ofOperations("counter", new Config(0), Add.class, Take.class)
                            .withSut(Node::new)
                            .withReference(lastRelease)
                            .check(options);
                })
                .hasMessageContaining("reference: 1");
    }

    @Test
    void aReferenceShowsEveryDifferenceWithOrWithoutAModel() {
        SutFactory<Config> capped = () -> new Node() {
            @Override
            public Reply perform(Operation operation) throws Exception {
                return super.perform(operation instanceof Add add ? new Add(Math.min(8, add.amount())) : operation);
            }
        };
        for (Suite<Config, ?> suite : List.of(Counter.suite(), Counter.withNoModel())) {
            Finding finding = only(suite.withReference(capped).run(traces(20)));
            assertThat(finding.evidence().operations()).containsExactly(new Add(9));
            assertThat(finding.text()).contains("reference: 8", "SUT: 9");
            assertThat(suite.withSut(capped)
                            .withReference(capped)
                            .check(traces(5))
                            .exercised("reference"))
                    .isPositive();
        }
    }
}
