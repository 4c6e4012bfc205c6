package dev.chainstep.engine.internal.run;

import static com.google.common.base.Preconditions.checkState;
import static dev.chainstep.engine.internal.run.Counter.traces;
import static dev.chainstep.engine.internal.run.SearchTest.only;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import dev.chainstep.engine.internal.run.Counter.Add;
import dev.chainstep.engine.internal.run.Counter.Config;
import dev.chainstep.engine.internal.run.Counter.Node;
import dev.chainstep.engine.internal.run.Counter.Take;
import dev.chainstep.model.Answer;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Model;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.RuleModel;
import dev.chainstep.model.View;
import dev.chainstep.properties.FileJob;
import dev.chainstep.properties.Lockstep;
import dev.chainstep.properties.Progress;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Scenario;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.invariant.Check;
import dev.chainstep.properties.invariant.Label;
import dev.chainstep.properties.invariant.Requirement;
import dev.chainstep.properties.invariant.SecondRun;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.simulator.Weather;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Support;
import dev.chainstep.sut.SutFactory;
import dev.chainstep.sut.internal.PipelinedSut;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each judge has its say wherever it should, and whatever is left out is owned up to. */
class NothingGoesUnjudgedTest {
    private static final String HEADER = "{\"chainstep\":1,\"system\":\"counter\",\"config\":{\"start\":0}}\n";
    private static final String ADD =
            "{\"do\":{\"action\":\"add\",\"amount\":1},\"outcome\":\"ok\",\"changes\":{\"total\":1}}\n";
    private static final RunOptions PLAIN = traces(3).withExplore(0).withShrinkTime(Duration.ZERO);

    @TempDir
    Path folder;

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("trace.jsonl"), text);
    }

    private static Suite<Config, Long> suite() {
        return Counter.suite().withSteps(10);
    }

    private static class Leaking extends Node {
        @Override
        public void close() {
            throw new IllegalStateException("leak");
        }
    }

    private static class Refusing extends Node {
        @Override
        public Reply perform(Operation operation) {
            return Reply.rejected("no");
        }
    }

    @Test
    void aForkMustBeHarmlessWithinTheWindowAndBeyondItOnlyIfAsked() {
        Function<Suite<Vault.Config, Vault.State>, List<Boolean>> harmless = suite -> {
            List<Boolean> seen = new ArrayList<>();
            Lockstep<Vault.State> lockstep = suite.withRequirements(
                            Requirement.named("forks", "").onFork((fork, check) -> seen.add(fork.mustBeHarmless())))
                    .start(new Vault.Config(2, 0));
            List.of(
                            new Vault.Tick(2),
                            new ChainOperation.Rollback(1),
                            new ChainOperation.Restart(),
                            new Vault.Tick(3),
                            new ChainOperation.Rollback(1))
                    .forEach(lockstep::perform);
            return seen;
        };
        assertThat(harmless.apply(Vault.suite())).containsExactly(true, false);
        assertThat(harmless.apply(Vault.suite().withWeather(weather -> weather.withForks(Weather.Forks.DEEP))))
                .containsExactly(true, true);
    }

    @Test
    void aRequirementCanFailAtTheStartAtAForkByAnAssertionAndUnderAnotherId() {
        Requirement rule = Requirement.named("rule", "");
        Map<Requirement, String> failing = Map.of(
                rule.atStart((genesis, check) -> check.fail("no")), "rule",
                rule.onFork((fork, check) -> check.that(fork.lostSteps().isEmpty(), () -> "no")), "rule",
                rule.always((step, check) -> assertThat(step.number()).isZero()), "rule",
                rule.always((step, check) -> step.after("slot").asList()), "rule",
                rule.onAction(Vault.Tick.class, (tick, step, check) -> check.fail(new Check.Breach("other", "", "no"))),
                        "other",
                rule.onTransition(
                                "lock/3",
                                (change, check) -> check.that(change.key().id(0) != 3, () -> "no")),
                        "rule");
        failing.forEach((requirement, property) -> assertThat(
                        only(Vault.suite().withRequirements(requirement).run(PLAIN.withTraces(20)))
                                .property())
                .isEqualTo(property));
        assertThat(Vault.suite()
                        .withRequirements(rule.onTransition(
                                "lock/3",
                                (change, check) -> check.that(change.key().id(0) == 3, () -> "no")))
                        .run(PLAIN)
                        .passed())
                .isTrue();
    }

    @Test
    void aTypoCountsInTheFirstTraceAndInTheLast() {
        for (int trace : List.of(1, 3)) {
            AtomicInteger started = new AtomicInteger();
            Requirement once = Requirement.named("once", "")
                    .atStart((genesis, check) -> check.that(
                            started.incrementAndGet() != trace || genesis.after("totla") == null, () -> "no"));
            assertThat(suite().withRequirements(once).run(PLAIN).noVerdict()).contains("totla");
        }
    }

    @Test
    void rejectedStepsAreNoProgressPastAKnownDefect() {
        Function<Integer, SystemResult> withRichOneIn =
                odds -> suite().withConfigs(draw -> new Config(draw.oneIn(odds) ? 100 : 0))
                        .withKnown("adding", (total, operation) -> operation instanceof Add)
                        .run(PLAIN.withTraces(100));
        assertThat(withRichOneIn.apply(30).noVerdict()).contains("known defects stopped");
        assertThat(withRichOneIn.apply(2).passed()).isTrue();
    }

    @Test
    void aKnownDefectIsAvoidedWithNoModelAndHidesNothingFromARecording() throws IOException {
        assertThat(Counter.withNoModel()
                        .withKnown("taking", (step, operation) -> operation instanceof Take)
                        .run(PLAIN)
                        .coverage()
                        .outcomes())
                .containsOnlyKeys("add");
        Suite<Config, Long> refusing =
                suite().withKnown("all", (total, operation) -> true).withSut(Refusing::new);
        assertThat(only(refusing.judge(FileJob.GOLDEN, file(HEADER + ADD), PLAIN))
                        .property())
                .isEqualTo("golden");
    }

    @Test
    void aTraceInWhichTooManyStatesFitEndsAndSaysSo() throws IOException {
        Model<Config, Long> model = RuleModel.named("counter", Config.class, config -> 1L)
                .withRule(Add.class, (bits, add) -> Answer.anyOf(Answer.ok(2 * bits), Answer.ok(2 * bits + 1)));
        Suite<Config, Long> suite = Suite.ofConfig(model, new Config(0))
                .withAction("add", (state, draw) -> new Add(1))
                .withSut(() -> new Node() {
                    @Override
                    public Support support() {
                        return Support.DEFAULT.observing();
                    }
                });
        assertThat(suite.run(PLAIN.withTraces(1)).unchecked()).anyMatch(gap -> gap.contains("ended early"));
        assertThat(suite.judge(FileJob.REPLAY, file(HEADER + ADD.repeat(20)), PLAIN)
                        .noVerdict())
                .contains("too many");
    }

    @Test
    void aReplayOrAReferenceThatFailsToCloseIsNoPass() throws IOException {
        assertThat(suite().withSut(Leaking::new)
                        .judge(FileJob.REPLAY, file(HEADER + ADD), PLAIN)
                        .noVerdict())
                .contains("leak");
        assertThat(suite().withReference(Leaking::new).run(PLAIN).noVerdict())
                .contains("the reference SUT failed as it was closed");
    }

    @Test
    void aReferenceIsSentOnlyWhatItTakesAndComparedInResultsErrorsAndWholes() {
        SystemResult partial = suite().withReference(() -> new Node() {
                    @Override
                    public Support support() {
                        return Support.DEFAULT.taking("add");
                    }
                })
                .run(PLAIN);
        assertThat(partial.coverage().outcomes()).containsOnlyKeys("add");
        assertThat(partial.unchecked()).anyMatch(gap -> gap.startsWith("not sent"));

        List<SutFactory<Config>> others = List.of(
                () -> new Node() {
                    @Override
                    public Reply perform(Operation operation) throws Exception {
                        return super.perform(operation).withResult(7);
                    }
                },
                () -> new Node() {
                    @Override
                    public Reply perform(Operation operation) {
                        throw new IllegalStateException("old bug");
                    }
                },
                () -> new Node() {
                    @Override
                    public Observation observe() {
                        return super.observe().put("hidden", steps == 4 ? 1 : null);
                    }
                });
        others.forEach(other -> assertThat(
                        only(suite().withoutAction("take").withReference(other).run(PLAIN))
                                .property())
                .isEqualTo("reference"));
    }

    @Test
    void withNoModelEveryTraceThatRollsBackIsRunAgainWithout() {
        SystemResult result = Vault.suite()
                .withoutModelComparison()
                .withWeather(weather -> weather.withRestarts(false))
                .withSteps(30)
                .run(PLAIN.withTraces(30));
        assertThat(result.coverage().secondRunSteps()).isGreaterThan(5 * 15);
    }

    @Test
    void aSecondRunFailsOnItsResultsOnItsKeysAndWhenTheSutThrows() {
        Function<SecondRun, Function<UnaryOperator<Reply>, SystemResult>> run =
                property -> inSecond -> suite().withoutAction("take")
                        .withSecondRuns(property.sampledEvery(1))
                        .withSut(() -> new Node() {
                            @Override
                            public Reply perform(Operation operation) throws Exception {
                                Reply reply = super.perform(operation).withResult(1);
                                return starts % 2 == 0 ? inSecond.apply(reply) : reply;
                            }
                        })
                        .run(PLAIN.withTraces(1));
        SecondRun repeating =
                SecondRun.named("again", "", (first, second) -> first.steps().forEach(second::repeat));
        SecondRun atTheEnd = SecondRun.named("again", "", (first, second) -> {
            first.steps().forEach(step -> second.perform(step.operation()));
            second.expectSameAs(first.tip());
        });
        UnaryOperator<Reply> otherKey = reply -> reply.withChanges(new Observation().put("total", -1));
        UnaryOperator<Reply> throwing = reply -> {
            throw new IllegalStateException("second");
        };
        assertThat(List.of(
                        run.apply(repeating).apply(reply -> reply.withResult(2)),
                        run.apply(repeating).apply(otherKey),
                        run.apply(repeating).apply(throwing),
                        run.apply(atTheEnd).apply(otherKey)))
                .allSatisfy(result -> assertThat(only(result).property()).isEqualTo("again"));
        assertThat(run.apply(atTheEnd).apply(reply -> reply).exercised("again")).isOne();
    }

    @Test
    void aScenarioThatCannotBeSentWholeIsUncheckedAndOneThatCanIsExercised() {
        Suite<Config, Long> suite = suite().withScenario(Scenario.<Long>named("both", "", flow -> {
                    flow.perform(new Add(1));
                    flow.perform(new Take(1));
                }))
                .onlyScenario("both")
                .demanding("both");
        assertThat(suite.run(PLAIN).exercised("both")).isEqualTo(3);
        assertThat(suite.withSut(() -> new Node() {
                            @Override
                            public Support support() {
                                return Support.DEFAULT.taking("add");
                            }
                        })
                        .run(PLAIN)
                        .noVerdict())
                .contains("never reached: both");
    }

    @Test
    void aRecordingIsCheckedWholeWhateverItsName() throws IOException {
        String named = HEADER.replace("\"config\"", "\"name\":\"scenario s after 0 steps, seed 1\",\"config\"");
        assertThat(only(suite().judge(FileJob.CHECK, file(named + ADD + ADD), PLAIN))
                        .failure()
                        .step())
                .isEqualTo(2);
    }

    @Test
    void aReplayGoesOnAfterATraceThatHung() throws IOException {
        SystemResult result = suite().withSut(() -> new Node() {
                    @Override
                    public Reply perform(Operation operation) throws Exception {
                        new CountDownLatch(steps).await();
                        return super.perform(operation);
                    }
                })
                .judge(
                        FileJob.REPLAY,
                        file(HEADER + ADD + ADD + HEADER + ADD),
                        PLAIN.withStepTimeout(Duration.ofMillis(150)));
        assertThat(only(result).text()).contains("hung");
        assertThat(result.coverage().traces()).isEqualTo(2);
    }

    @Test
    void aFirstObservationThatIsWrongAndNeverChangesFailsBeforeAnyStep() {
        Suite<Config, Long> suite = Counter.withActions(
                Suite.ofConfig(Counter.MODEL.withKeys(View.key("version", total -> 1)), new Config(0)));
        assertThat(only(suite.run(PLAIN)).failure().step()).isZero();
    }

    @Test
    void aRuleThatChangesItsStateOnlyInALateTraceIsCaughtByTheWhole() {
        Model<Config, List<Long>> model = RuleModel.<Config, List<Long>>named(
                        "counter", Config.class, config -> Lists.newArrayList(config.start(), 0L))
                .withRule(Add.class, (state, add) -> {
                    state.set(1, state.get(0));
                    return Answer.ok(state);
                })
                .withKeys(View.key("copy", state -> state.get(1)));
        AtomicInteger drawn = new AtomicInteger();
        SystemResult result = Suite.of(model, draw -> new Config(drawn.incrementAndGet() == 7 ? 1 : 0))
                .withAction("add", (state, draw) -> new Add(1))
                .withSut(() -> new Node() {
                    @Override
                    public Reply perform(Operation operation) {
                        return Reply.ok();
                    }

                    @Override
                    public Observation observe() {
                        return new Observation().put("copy", 0);
                    }
                })
                .run(PLAIN.withTraces(7));
        assertThat(result.noVerdict()).contains("changes the state");
    }

    @Test
    void aRunThatIsStoppedOrWhoseActionThrowsOrThatMissesADemandedLabelIsNoPass() {
        Progress progress = new Progress();
        Label stopping = Label.of("stopping", step -> {
            progress.stop();
            return true;
        });
        assertThat(suite().withLabels(stopping)
                        .run(PLAIN.withProgress(progress))
                        .noVerdict())
                .contains("stopped before its end");
        assertThat(suite().withAction(
                                "take",
                                (total, draw) -> new Take(List.<Integer>of().get(total.intValue())))
                        .run(PLAIN)
                        .noVerdict())
                .contains("an Action");
        Suite<Config, Long> labelled =
                suite().withLabels(Label.of("any", step -> true), Label.of("none", step -> false));
        assertThat(labelled.demanding("any").run(PLAIN).passed()).isTrue();
        assertThat(labelled.demanding("any", "none").run(PLAIN).noVerdict()).endsWith("never reached: none");
    }

    @Test
    void aKeyThatTheModelLacksIsAMistakeHoweverItIsSpelledAndWithNoModelOnlyIfItIsNearOne() {
        Requirement never = Requirement.named("calm", "")
                .onTransition("panic/*/reason", (change, check) -> check.fail("no"))
                .always((step, check) -> check.that(true, () -> ""));
        assertThat(suite().withRequirements(never).run(PLAIN).noVerdict()).contains("panic/*/reason");
        assertThat(Counter.withNoModel().withRequirements(never).run(PLAIN).passed())
                .isTrue();
    }

    /** It answers in order, but dies as it is sent one request, which may be the one for its last observation. */
    private static class Dying extends Node implements PipelinedSut<Config> {
        private final Deque<Reply> replies = new ArrayDeque<>();
        private final int fatal;

        Dying(int fatal) {
            this.fatal = fatal;
        }

        @Override
        public int window() {
            return 100;
        }

        @Override
        public void send(Operation operation) throws Exception {
            expectObserve();
            replies.add(perform(operation).withChanges(observe()));
        }

        @Override
        public void expectObserve() {
            checkState(steps + 1 != fatal, "died");
        }

        @Override
        public Reply receive() {
            return replies.remove();
        }
    }

    @Test
    void aSutThatIsSentRequestsAheadFailsAtTheOneThatKillsIt() {
        TestCase<Config> trace = new TestCase<>(new Config(0), Collections.nCopies(3, new Add(1)), null);
        Function<Integer, Failure> failure =
                fatal -> Session.of(suite().withSut(() -> new Dying(fatal)).parts(), PLAIN)
                        .run(trace, RunMode.of(RunMode.Source.GENERATED, RunMode.Scrutiny.WHOLE_AT_END))
                        .failure();
        assertThat(failure.apply(2).step()).isEqualTo(2);
        assertThat(failure.apply(4).step()).isEqualTo(3);
        assertThat(failure.apply(5)).isNull();
    }

    @Test
    void theLastRepliesOfASecondRunThatWereSentAheadAreJudged() {
        List<BiConsumer<Branch, SecondRun.Variant>> plans =
                List.of((first, second) -> first.steps().forEach(second::repeat), (first, second) -> {
                    first.steps().forEach(step -> second.perform(step.operation()));
                    second.expectSameAs(first.tip());
                });
        for (BiConsumer<Branch, SecondRun.Variant> plan : plans) {
            Function<Integer, SystemResult> withSurplus = surplus -> suite().withoutAction("take")
                    .withSecondRuns(SecondRun.named("again", "", plan).sampledEvery(1))
                    .withSut(() -> new Dying(0) {
                        @Override
                        public Reply perform(Operation operation) throws Exception {
                            total += starts == 2 && steps == 9 ? surplus : 0;
                            return super.perform(operation);
                        }
                    })
                    .run(PLAIN.withTraces(1));
            assertThat(only(withSurplus.apply(1)).property()).isEqualTo("again");
            assertThat(withSurplus.apply(0).passed()).isTrue();
        }
    }

    /** Its whole observation has a key too many after one step of one trace, and it takes restarts. */
    private static final class Flickering extends Node {
        private final int trace;

        Flickering(int trace) {
            this.trace = trace;
        }

        @Override
        public Reply perform(Operation operation) throws Exception {
            return super.perform(operation instanceof ChainOperation ? new Add(0) : operation);
        }

        @Override
        public Observation observe() {
            return super.observe().put("flicker", starts == trace && steps == 2 ? 1 : null);
        }

        @Override
        public Support support() {
            return Support.DEFAULT.withRestart();
        }
    }

    @Test
    void wholesAreComparedAtEachStepOfAReplayAndOfSomeLateTraces() throws IOException {
        Path file = file(HEADER + ADD + "{\"do\":{\"action\":\"restart\"}}\n" + ADD);
        assertThat(only(suite().withSut(() -> new Flickering(1)).judge(FileJob.REPLAY, file, PLAIN))
                        .property())
                .isEqualTo("C2");
        for (int trace : List.of(8, 17, 128)) {
            assertThat(suite().withoutProperty("C2")
                            .withSut(() -> new Flickering(trace))
                            .run(PLAIN.withTraces(trace))
                            .findings())
                    .hasSize(1);
        }
    }

    @Test
    void aHiddenChangeInPlaceIsFoundAtAnyStepOfTheFirstTrace() {
        Model<Config, List<Integer>> model = RuleModel.<Config, List<Integer>>named(
                        "counter", Config.class, config -> new ArrayList<>())
                .withRule(Add.class, (seen, add) -> {
                    List<Integer> next = seen.size() == 3 ? seen : new ArrayList<>(seen);
                    next.add(1);
                    return Answer.anyOf(Answer.rejected("no"), Answer.ok(next));
                });
        assertThat(Suite.ofConfig(model, new Config(0))
                        .withSteps(10)
                        .withAction("add", (state, draw) -> new Add(1))
                        .withSut(() -> new Node() {
                            @Override
                            public Support support() {
                                return Support.DEFAULT.observing();
                            }
                        })
                        .run(PLAIN.withTraces(1))
                        .noVerdict())
                .contains("changes the state");
    }

    @Test
    void aReferenceThatThrowsDiffersThoughNoKeyDoesAndOneThatForksAlikeDoesNot() {
        assertThat(only(suite().withSut(Refusing::new)
                                .withReference(() -> new Node() {
                                    @Override
                                    public Reply perform(Operation operation) {
                                        throw new IllegalStateException("old bug");
                                    }
                                })
                                .run(PLAIN))
                        .text())
                .contains("old bug");
        assertThat(Vault.suite()
                        .withReference(VaultNode::new)
                        .run(PLAIN.withTraces(20))
                        .passed())
                .isTrue();
    }

    @Test
    void aReplayPlaysTheScenarioOfItsNameAndATypoOfTheSutCountsInTheFirstTrace() throws IOException {
        Suite<Config, Long> suite = suite().withScenario(
                        Scenario.<Long>named("fine", "", flow -> flow.perform(new Add(1))))
                .withScenario(Scenario.<Long>named("s", "", flow -> flow.expect(false, () -> "no")));
        Path file =
                file(HEADER.replace("\"config\"", "\"name\":\"scenario s after 1 steps, seed 1\",\"config\"") + ADD);
        assertThat(only(suite.judge(FileJob.REPLAY, file, PLAIN)).property()).isEqualTo("s");
        assertThat(suite().withSut(() -> new Node() {
                            @Override
                            public Support support() {
                                return Support.DEFAULT.taking("add", "tkae");
                            }
                        })
                        .run(PLAIN.withTraces(1))
                        .noVerdict())
                .contains("did you mean");
    }

    @Test
    void aReplayHasEverySecondRun() throws IOException {
        SecondRun twice = SecondRun.named("twice", "", (first, second) -> {
            second.perform(new Add(1));
            first.steps().forEach(second::repeat);
        });
        assertThat(only(suite().withSecondRuns(twice).judge(FileJob.REPLAY, file(HEADER + ADD), PLAIN))
                        .property())
                .isEqualTo("twice");
    }

    @Test
    void aTestByHandFailsAtItsStartAndAtItsStep() {
        assertThatThrownBy(() ->
                        suite().withSut(Refusing::new).start(new Config(0)).perform(new Add(1)))
                .isInstanceOf(AssertionError.class);
        assertThatThrownBy(() -> suite().withSut(() -> new Node() {
                            @Override
                            public void start(Config config) {}
                        })
                        .start(new Config(5)))
                .hasMessageContaining("step 0");
    }
}
