package dev.chainstep.engine.internal.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chainstep.engine.internal.search.Mirror.None;
import dev.chainstep.model.Answer;
import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import dev.chainstep.model.RuleModel;
import dev.chainstep.model.View;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.properties.report.SystemResult.Insight;
import dev.chainstep.sut.BadInputException;
import io.vavr.collection.Vector;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GuidedSearchTest {
    private static final int[] CODE = {3, 1, 4, 5, 9, 2, 6, 8};

    record Press(int digit) implements Operation {}

    record Move(int by) implements Operation {}

    record Issue(int slot) implements Operation {}

    record Redeem(long ticket) implements Operation {}

    record Call(BigInteger x) implements Operation {}

    record Queue(long price, long count) implements Operation {}

    record Execute(String role, long paid) implements Operation {}

    record Wait(long elapsed) implements ClockOperation {
        @Override
        public Wait withElapsed(long slots) {
            return new Wait(slots);
        }
    }

    record Timelock(long now, long readyAt, long due) {
        Answer<Timelock> execute(Execute call) {
            if (due < 100_000) {
                return Answer.rejected("nothing-queued");
            } else if (!call.role.equals("governor")) {
                return Answer.rejected("stranger");
            } else if (now < readyAt) {
                return Answer.rejected("early");
            }
            return call.paid == due ? Answer.ok(new Timelock(now, 0, 0)) : Answer.rejected("wrong-sum");
        }
    }

    private static final RuleModel<None, Integer> LOCK = RuleModel.named("lock", None.class, none -> 0)
            .withRule(Press.class, (n, press) -> Answer.ok(n < CODE.length && press.digit == CODE[n] ? n + 1 : 0))
            .withKeys(View.key("progress", n -> n));

    private static final Model<None, Timelock> TIMELOCK = RuleModel.named(
                    "timelock", None.class, none -> new Timelock(0, 0, 0))
            .withRule(
                    Queue.class, (s, op) -> Answer.ok(new Timelock(s.now, s.now + 1_000_000, op.price * 31 + op.count)))
            .withRule(Execute.class, Timelock::execute)
            .withRule(Wait.class, (s, op) -> Answer.ok(new Timelock(s.now + op.elapsed, s.readyAt, s.due)));

    private static RunOptions options(long traces) {
        return RunOptions.defaults()
                .withSeed(1)
                .withTraces(traces)
                .withThreads(1)
                .withShrinkTime(Duration.ZERO)
                .withoutSaving();
    }

    private static <S> Suite<None, S> suite(Model<None, S> model, BiPredicate<S, Operation> goal) {
        return Suite.ofConfig(model, new None()).withSut(Mirror.failingAt(model, goal));
    }

    private static Suite<None, Integer> lock(BiPredicate<Integer, Operation> goal) {
        return suite(LOCK, goal).withAction("press", (n, draw) -> new Press(draw.below(10)));
    }

    private static void assertOnlyGuidanceFinds(Suite<?, ?> suite, long traces) {
        assertThat(suite.run(options(traces)).findings()).hasSize(1);
        assertThat(suite.run(options(traces).withExplore(0)).passed()).isTrue();
    }

    @Test
    void aLockOfEightDigitsIsOpened() {
        assertOnlyGuidanceFinds(lock((n, op) -> n == CODE.length), 100);
    }

    @Test
    void aCounterThatIsOftenResetReachesThreeHundred() {
        Model<None, Integer> counter = RuleModel.named("counter", None.class, none -> 0)
                .withRule(Move.class, (n, move) -> Answer.ok(move.by == 0 ? 0 : Math.max(0, n + move.by)));
        assertOnlyGuidanceFinds(
                suite(counter, (n, op) -> n == 300).withAction("move", (n, draw) -> new Move(draw.between(-1, 1))),
                300);
    }

    @Test
    void aResultIsUsedAsALaterArgument() {
        Model<None, Vector<Long>> tickets = RuleModel.named("tickets", None.class, none -> Vector.<Long>empty())
                .withRule(
                        Issue.class,
                        (s, op) -> Answer.ok(s.append(Draw.hash(op.slot))).returning(Draw.hash(op.slot)))
                .withRule(Redeem.class, (s, op) -> s.contains(op.ticket) ? Answer.ok(s) : Answer.rejected("unknown"));
        assertOnlyGuidanceFinds(
                suite(tickets, (s, op) -> op instanceof Redeem redeem && s.contains(redeem.ticket))
                        .withAction("issue", (s, draw) -> new Issue(draw.below(1000)))
                        .withAction("redeem", (s, draw) -> new Redeem(draw.anyLong())),
                20);
    }

    /** A ticket is issued for one of a hundred slots, stamped five times and redeemed. */
    private static Suite<None, Vector<Integer>> stamping(BiPredicate<Vector<Integer>, Operation> goal) {
        Model<None, Vector<Integer>> model = RuleModel.named("stamps", None.class, none -> Vector.<Integer>empty())
                .withRule(Issue.class, (s, op) -> s.isEmpty() ? Answer.ok(s.append(op.slot)) : Answer.rejected("busy"))
                .withRule(
                        Press.class,
                        (s, op) -> s.contains(op.digit) ? Answer.ok(s.append(op.digit)) : Answer.rejected("unknown"))
                .withRule(
                        Redeem.class,
                        (s, op) -> s.size() > 5 && s.head() == op.ticket
                                ? Answer.ok(Vector.empty())
                                : Answer.rejected("unknown"));
        return suite(model, goal)
                .withAction("issue", (s, draw) -> new Issue(draw.below(100)))
                .withAction("stamp", (s, draw) -> new Press(draw.below(100)))
                .withAction("redeem", (s, draw) -> new Redeem(draw.below(100)));
    }

    @Test
    void actionsThatAreMostlyRejectedAreSteeredFromTheSecondTraceOn() {
        assertOnlyGuidanceFinds(stamping((s, op) -> s.size() > 5 && op.equals(new Redeem(s.head()))), 4);
    }

    @Test
    void actionsThatGetFarByThemselvesStartWithFourPlainWalks() {
        List<Operation> guided = new ArrayList<>();
        List<Operation> plain = new ArrayList<>();
        Model<None, Integer> sum =
                RuleModel.named("sum", None.class, none -> 0).withRule(Move.class, (n, move) -> Answer.ok(n + move.by));
        suite(sum, (n, op) -> !guided.add(op))
                .withAction("move", (n, draw) -> new Move(draw.between(1, 9)))
                .run(options(4));
        suite(sum, (n, op) -> !plain.add(op))
                .withAction("move", (n, draw) -> new Move(draw.between(1, 9)))
                .run(options(4).withExplore(0));
        assertThat(guided).isNotEmpty().isEqualTo(plain);
    }

    @Test
    void aPlainDrawTriesItsBounds() {
        BigInteger most = BigInteger.ONE.shiftLeft(256);
        Model<None, Integer> model =
                RuleModel.named("any", None.class, none -> 0).withRule(Call.class, (n, op) -> Answer.ok(n));
        for (BigInteger bound : List.of(BigInteger.ZERO, most)) {
            Suite<None, Integer> suite = suite(model, (n, op) -> op.equals(new Call(bound)))
                    .withAction("call", (n, draw) -> new Call(draw.between(BigInteger.ZERO, most)));
            assertThat(suite.run(options(3).withExplore(0)).findings()).hasSize(1);
        }
    }

    @Test
    void withNoActionsATimelockOfAMillionSlotsIsMetOnItsLastSlotWithTheRightWordAndSum() {
        assertOnlyGuidanceFinds(
                suite(
                        TIMELOCK,
                        (s, op) -> s.due >= 100_000 && s.now == s.readyAt && op.equals(new Execute("governor", s.due))),
                100);
    }

    record Safe(int progress, boolean armed) {}

    @Test
    void aStepThatNoKeyShowsIsUndoneAndThenFollowedToWhereItWouldHaveShown() {
        Model<None, Safe> model = RuleModel.named("safe", None.class, none -> new Safe(0, false))
                .withRule(
                        Press.class,
                        (s, op) -> Answer.ok(new Safe(
                                s.progress < CODE.length && op.digit == CODE[s.progress] ? s.progress + 1 : 0,
                                s.armed)))
                .withRule(
                        Move.class,
                        (s, op) ->
                                s.progress == 3 && op.by == 77 ? Answer.ok(new Safe(3, true)) : Answer.rejected("no"))
                .withKeys(View.key("progress", Safe::progress))
                .withKeys(View.key("alarm", s -> s.armed && s.progress == CODE.length));
        Suite<None, Safe> suite = Suite.ofConfig(model, new None());

        assertOnlyGuidanceFinds(
                suite.withSut(Mirror.rollingBack(model, (right, had) -> new Safe(right.progress, had.armed))), 40);
        assertThat(suite.withSut(Mirror.rollingBack(model, (right, had) -> right))
                        .run(options(40))
                        .passed())
                .isTrue();
    }

    record Poll(long backing, long total) {}

    @Test
    void aThresholdIsMetExactlyAtManySizesThroughEarlierSteps() {
        Model<None, Poll> model = RuleModel.named("poll", None.class, none -> new Poll(0, 0))
                .withRule(
                        Queue.class,
                        (s, op) -> Answer.ok(new Poll(s.backing + op.price, s.total + op.price + op.count)))
                .withRule(Issue.class, (s, op) -> s.backing > s.total / 5 * 3 ? Answer.ok(s) : Answer.rejected("lost"));

        for (int bits : new int[] {12, 24, 48}) {
            assertOnlyGuidanceFinds(
                    suite(
                            model,
                            (s, op) -> op instanceof Issue
                                    && s.backing >> bits > 0
                                    && s.backing >> bits < 4096
                                    && s.backing == s.total / 5 * 3),
                    200);
        }
    }

    @Test
    void aRareStepIsSentAgainWithArgumentsThatTheModelIgnores() {
        Model<None, Integer> model =
                LOCK.withRule(Issue.class, (n, issue) -> n == CODE.length ? Answer.ok(0) : Answer.rejected("locked"));

        assertOnlyGuidanceFinds(
                suite(model, (n, op) -> n == CODE.length && op instanceof Issue issue && issue.slot % 7 == 5), 200);
    }

    @Test
    void onlyWhatTheActionsCouldHaveDrawnInThatStateIsSent() {
        Suite<None, Timelock> suite = suite(
                        TIMELOCK,
                        (s, op) -> op instanceof Wait wait
                                ? wait.elapsed < 3 || wait.elapsed > 9
                                : op instanceof Queue queue && (queue.count != s.now || queue.price % 2 != 0))
                .withAction("wait", (s, draw) -> new Wait(draw.between(3, 9)))
                .withAction("queue", (s, draw) -> new Queue(2L * draw.between(0, 100_000), s.now))
                .withAction("execute", (s, draw) -> new Execute("governor", draw.anyLong()));
        assertThat(suite.run(options(60)).passed()).isTrue();
    }

    @Test
    void aKnownDefectIsSteeredRound() {
        BiPredicate<Integer, Operation> defect = (n, op) -> n == 5 && !op.equals(new Press(CODE[5]));
        assertThat(lock(defect).run(options(100)).findings()).hasSize(1);
        assertThat(lock(defect).withKnown("zero", defect).run(options(100)).passed())
                .isTrue();
    }

    @Test
    void aModelThatThrowsDeepDownGivesNoVerdict() {
        Model<None, Long> model = RuleModel.named("partial", None.class, none -> 0L)
                .withRule(
                        Redeem.class,
                        (n, op) -> Answer.ok(
                                op.ticket == 123_456_789 ? List.<Long>of().get(0) : n + 1));
        assertThat(suite(model, (n, op) -> false).run(options(20)).noVerdict())
                .contains("the model failed", "123456789");
    }

    @Test
    void threadsAndShardsSendTheTracesOfTheWholeRun() {
        List<String> whole = sentBy(options(64));
        assertThat(sentBy(options(64).withThreads(3))).isEqualTo(whole);
        assertThat(sentBy(
                        options(64).withShard(1, 2), options(64).withShard(2, 2).withThreads(2)))
                .isEqualTo(whole);
    }

    private static List<String> sentBy(RunOptions... runs) {
        List<String> sent = Collections.synchronizedList(new ArrayList<>());
        for (RunOptions run : runs) {
            suite(TIMELOCK, (s, op) -> !sent.add(s + " " + op)).run(run.withExplore(5));
        }
        return sent.stream().sorted().toList();
    }

    @Test
    void theNextRunStartsFromTheCorpus(@TempDir Path corpus) throws IOException {
        assertThat(lock((n, op) -> false).run(options(100).withCorpus(corpus)).passed())
                .isTrue();
        lock((n, op) -> false).replay(corpus);
        // One that is out of date is passed over.
        Files.writeString(corpus.resolve("found-0123456789abcdef.jsonl"), "{}");

        Suite<None, Integer> opened = lock((n, op) -> n == CODE.length);
        RunOptions brief = options(2 * files(corpus)).withSeed(2).withExplore(1);
        assertThat(opened.run(brief).passed()).isTrue();
        assertThat(opened.run(brief.withCorpus(corpus)).findings()).hasSize(1);
    }

    @Test
    void aSavedFailureInTheCorpusIsTheFirstTrace(@TempDir Path corpus) {
        Suite<None, Integer> opened = lock((n, op) -> n == CODE.length);
        opened.run(options(100).withOut(corpus));
        assertThat(opened.run(options(1).withSeed(2).withCorpus(corpus)).findings())
                .hasSize(1);
    }

    @Test
    void aBrokenFileOfTheUsersInTheCorpusIsRefused(@TempDir Path corpus) throws IOException {
        Files.writeString(corpus.resolve("mine.jsonl"), "{}");
        assertThatThrownBy(() -> lock((n, op) -> false).run(options(1).withCorpus(corpus)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("mine.jsonl");
    }

    private static long files(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.count();
        }
    }

    @Test
    void theSummaryNamesTheLinesAndBoundariesThatTheActionsKeepOutOfReach() {
        SystemResult result = suite(TIMELOCK, (s, op) -> false)
                .withAction("queue", (s, draw) -> new Queue(100_000, 0))
                .withAction("execute", (s, draw) -> new Execute("governor", 0))
                .run(options(8));
        List<Insight.Line> lines = result.insight().sources().get(0).lines();
        // The stranger and the sum; the amount and the deadline.
        assertThat(lines.stream().filter(line -> !line.ran())).hasSize(2);
        assertThat(lines.stream().filter(Insight.Line::neverTied)).hasSize(2);
        assertThat(result.toString()).contains("lines never run: GuidedSearchTest.java:");
    }

    @Test
    void withNoModelWhatTheSutShowsGuidesTheSearch() {
        assertOnlyGuidanceFinds(
                Suite.ofOperations("lock", new None(), Press.class)
                        .withAction("press", (step, draw) -> new Press(draw.below(10)))
                        .withSut(Mirror.failingAt(LOCK, (n, op) -> n == CODE.length)),
                1000);
    }

    @Test
    void withNoModelShardsAddUpToTheWholeRun() {
        Suite<?, ?> suite = Suite.ofOperations("lock", new None(), Press.class)
                .withAction("press", (step, draw) -> new Press(draw.below(10)))
                .withSut(Mirror.failingAt(LOCK, (n, op) -> false));
        assertThat(IntStream.of(1, 2)
                        .mapToLong(shard -> suite.run(options(64).withShard(shard, 2))
                                .coverage()
                                .steps())
                        .sum())
                .isEqualTo(suite.run(options(64)).coverage().steps());
    }
}
