package dev.chainstep.engine.internal.run;

import static com.google.common.base.Preconditions.checkState;
import static dev.chainstep.engine.internal.run.Counter.traces;
import static dev.chainstep.engine.internal.run.SearchTest.only;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.chainstep.engine.internal.run.Counter.Add;
import dev.chainstep.engine.internal.run.Counter.Config;
import dev.chainstep.engine.internal.run.Counter.Node;
import dev.chainstep.engine.internal.run.Counter.Take;
import dev.chainstep.model.Answer;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.RuleModel;
import dev.chainstep.properties.KnownDefect;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.SutFailure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NoFailureIsLostTest {
    @TempDir
    Path out;

    /** Two bugs that throw the same class through the same helper. The shrinker's amount of 0 meets the second. */
    private static class TwoBugs extends Node {
        private static void require(boolean condition, String message) {
            if (!condition) {
                throw new IllegalStateException(message);
            }
        }

        @Override
        public Reply perform(Operation operation) throws Exception {
            require(!operation.equals(new Add(0)), "zero amount");
            require(steps < 3, "ledger corrupt");
            return super.perform(operation);
        }
    }

    private static Suite<Config, Long> twoBugs() {
        return Counter.suite().withoutAction("take").withSut(TwoBugs::new);
    }

    private List<Path> saved() {
        try (Stream<Path> all = Files.walk(out)) {
            return all.filter(file -> file.toString().endsWith(".jsonl")).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void shrinkingKeepsItsBugAndSavesAnotherThatItMeets() {
        Finding finding = only(twoBugs().run(traces(5).withOut(out)));
        assertThat(finding.text()).contains("ledger corrupt", "shrinking met another failure");
        assertThat(saved())
                .filteredOn(file -> !file.equals(finding.file()))
                .singleElement()
                .satisfies(other -> assertThat(other).content().contains("met while shrinking", "zero amount"));
    }

    @Test
    void aFailureThatShrinkingMeetsIsAFindingAfterTheFirstForARunThatWantsAll() {
        assertThat(twoBugs().run(traces(5).keepingGoing()).findings())
                .extracting(finding -> finding.failure().error().cause().getMessage())
                .containsExactly("ledger corrupt", "zero amount");
    }

    @Test
    void theSutsExceptionIsTheCauseOfTheTestsFailure() {
        assertThatThrownBy(() -> twoBugs().check(traces(5)))
                .isInstanceOf(AssertionError.class)
                .hasRootCauseMessage("ledger corrupt");
    }

    @Test
    void aProcessesErrorsAreToldApartByTheirFixedWords() {
        Function<String, String> place = message ->
                Thrown.bySut(new SutFailure(SutFailure.Kind.ERROR, message)).place();
        assertThat(place.apply("KeyError: 'bob' at 0x1f in [1, 2]"))
                .isEqualTo(place.apply("KeyError: 'al' at 7 in []"));
        assertThat(place.apply("KeyError: 3")).isNotEqualTo(place.apply("ZeroDivisionError: 3"));
    }

    @Test
    void twoBugsOnOneKeyAreToldApartByTheirActions() {
        SystemResult result = Counter.suite()
                .withSut(() -> new Node() {
                    @Override
                    public Reply perform(Operation operation) throws Exception {
                        total += operation.equals(new Add(9)) || (operation.equals(new Take(2)) && total > 2) ? 1 : 0;
                        return super.perform(operation);
                    }
                })
                .run(traces(40).keepingGoing());
        assertThat(result.findings())
                .extracting(finding -> finding.failure().action())
                .containsExactlyInAnyOrder("add", "take");
    }

    @Test
    void aFailureThatNeedsAnEarlierTraceSaysSoAndKeepsItsOwnWhole() {
        Finding finding = only(Counter.suite()
                .withoutAction("take")
                .withSteps(10)
                .withSut(() -> new Node() {
                    int neverReset;

                    @Override
                    public Reply perform(Operation operation) throws Exception {
                        return ++neverReset > 15 ? Reply.rejected("tired") : super.perform(operation);
                    }
                })
                .run(traces(5).withExplore(0)));
        assertThat(finding.flaky()).isTrue();
        assertThat(finding.remark()).contains("an earlier run may have left something behind");
    }

    @Test
    void aRunThatKeepsGoingSavesEachFailureAtOnce() {
        List<Integer> filesAtStarts = new ArrayList<>();
        twoBugs()
                .withSut(() -> new TwoBugs() {
                    @Override
                    public void start(Config config) {
                        filesAtStarts.add(saved().size());
                        super.start(config);
                    }
                })
                .run(traces(3).withExplore(0).keepingGoing().withOut(out));
        assertThat(filesAtStarts).startsWith(0, 1, 1);
    }

    @Test
    void aStepThatRunsOutOfMemoryIsAFailureWithItsTrace() {
        Finding finding = only(Counter.suite()
                .withSut(() -> new Node() {
                    @Override
                    public Reply perform(Operation operation) throws Exception {
                        return steps == 2
                                ? Reply.ok().withResult(new long[Integer.MAX_VALUE].length)
                                : super.perform(operation);
                    }
                })
                .run(traces(1).withOut(out)));
        assertThat(finding.file()).content().contains("OutOfMemoryError");
        assertThat(finding.length()).isEqualTo(3);
    }

    @Test
    void aSutThatFailsOrHangsAsItIsClosedIsBlamedAndNeverPasses() {
        Function<Runnable, SystemResult> closingWith = trouble -> Counter.suite()
                .withSut(() -> new Node() {
                    @Override
                    public void close() {
                        trouble.run();
                    }
                })
                .run(traces(1).withStepTimeout(Duration.ofMillis(100)));
        assertThat(closingWith.apply(() -> checkState(false, "leak")).noVerdict())
                .startsWith("the SUT failed as it was closed")
                .contains("leak");
        assertThat(closingWith
                        .apply(() -> Uninterruptibles.sleepUninterruptibly(Duration.ofMinutes(1)))
                        .noVerdict())
                .startsWith("the SUT hung as it was closed");
    }

    @Test
    void aResultOfTheWrongKindIsTheSutsFailure() {
        RuleModel<Config, Long> model = RuleModel.named("counter", Config.class, Config::start)
                .withRule(
                        Add.class, (total, add) -> Answer.okWithResult(result -> total + Math.min(0, result.asLong())));
        Finding finding = only(Suite.ofConfig(model, new Config(0))
                .withAction("add", (state, draw) -> new Add(1))
                .withSut(() -> new Node() {
                    @Override
                    public Reply perform(Operation operation) {
                        return Reply.ok().withResult("seven");
                    }

                    @Override
                    public Observation observe() {
                        return new Observation();
                    }
                })
                .run(traces(1)));
        assertThat(finding.text()).contains("expected an integer", "SUT: seven");
    }

    @Test
    void tracesSteerRoundAKnownDefectAndAFailureSaysWhichOneItMatches() {
        Suite<Config, Long> suite = Counter.suite()
                .withSteps(50)
                .withDefect(new KnownDefect<>("nine", (total, operation) -> operation.equals(new Add(9))))
                .withSut(() -> new Node() {
                    @Override
                    public Reply perform(Operation operation) throws Exception {
                        return operation.equals(new Add(9)) ? Reply.rejected("nine") : super.perform(operation);
                    }
                });
        assertThat(only(suite.run(traces(20))).text()).contains("it matches nine");
        assertThat(suite.withKnown("nine")
                        .check(traces(20).withExplore(0))
                        .coverage()
                        .steps())
                .isEqualTo(20 * 50);
    }
}
