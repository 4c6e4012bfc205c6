package dev.chainstep.engine.internal.blocks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chainstep.engine.internal.blocks.NameFollower.Bug;
import dev.chainstep.engine.internal.blocks.Names.Claim;
import dev.chainstep.engine.internal.blocks.Names.Config;
import dev.chainstep.engine.internal.blocks.Names.TxId;
import dev.chainstep.model.Answer;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.RuleModel;
import dev.chainstep.properties.FileJob;
import dev.chainstep.properties.Recorder;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.invariant.Requirement;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.simulator.Weather;
import dev.chainstep.sut.Following;
import dev.chainstep.sut.Following.Progress;
import dev.chainstep.sut.Following.Ties;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Sut;
import dev.chainstep.sut.process.ProtocolServer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FollowersTest {
    private static final Following WALLET =
            Following.LONGEST_BRANCH.withAnnouncements().withRepeats().withEarlyBlocks();
    private static final Following INDEXER = Following.ROLLS.withAnnouncements().withRepeats();
    private static final Following LAGGING = INDEXER.withLag(Duration.ofSeconds(10), Progress.STEPS);

    @TempDir
    Path folder;

    private RunOptions options() {
        return RunOptions.defaults().withSeed(1).withTraces(60).withExplore(0).withOut(folder);
    }

    private static Suite<Config, Names> suite(Following following, Bug bug) {
        return Names.SUITE.withSut(() -> new NameFollower(following, bug));
    }

    private Finding failure(Suite<Config, ?> suite) {
        SystemResult result = suite.run(options().withTraces(500));
        assertThat(result.findings()).as(result.toString()).isNotEmpty();
        return result.findings().get(0);
    }

    private void assertPasses(SystemResult result) {
        assertThat(result.passed()).as(result.toString()).isTrue();
    }

    @Test
    void aRightFollowerPassesInEitherStyleAndMeetsEveryKindOfFork() {
        for (Following following :
                List.of(WALLET, WALLET.withTies(Ties.FIRST_SEEN), INDEXER, Following.ROLLS, LAGGING)) {
            SystemResult result = suite(following, Bug.NONE).run(options());
            assertPasses(result);
            assertThat(List.of("reorg", "tie", "switch-back", "transaction-mined-again", "chain/restart"))
                    .allMatch(label -> result.reached(label) > 0);
            assertThat(List.of("R1", "R2", "R3")).allMatch(id -> result.exercised(id) > 0);
        }
    }

    @Test
    void aSuiteWithNoActionsIsSearchedByTheGuidedSearch() {
        Suite<Config, Names> bare = Names.SUITE.withoutAction("claim");
        RunOptions guided = RunOptions.defaults().withSeed(1).withTraces(30).withoutSaving();
        assertPasses(bare.withSut(() -> new NameFollower(WALLET, Bug.NONE)).run(guided));
        assertThat(bare.withSut(() -> new NameFollower(WALLET, Bug.NEVER_SWITCHES_BACK))
                        .run(guided.withTraces(200))
                        .findings())
                .singleElement()
                .returns(5, Finding::length);
    }

    @Test
    void atATieEitherTipIsRightUnlessTheSutDeclaresItsRule() {
        assertPasses(suite(WALLET, Bug.TAKES_THE_LAST_AT_A_TIE).run(options()));
        assertPasses(suite(WALLET.withTies(Ties.LAST_SEEN), Bug.TAKES_THE_LAST_AT_A_TIE)
                .run(options()));
        assertThat(failure(suite(WALLET.withTies(Ties.FIRST_SEEN), Bug.TAKES_THE_LAST_AT_A_TIE))
                        .length())
                .isEqualTo(2);
    }

    @Test
    void eachFaultShrinksToTheFewestSteps() {
        assertThat(failure(suite(WALLET, Bug.KEEPS_ORPHANED_OWNERS)).length()).isEqualTo(3);
        assertThat(failure(suite(WALLET, Bug.DROPS_EARLY_BLOCKS)).length()).isEqualTo(2);
        assertThat(failure(suite(WALLET, Bug.FORGETS_SIDE_BLOCKS_ON_RESTART)).length())
                .isEqualTo(4);
        assertThat(failure(suite(WALLET, Bug.NEVER_SWITCHES_BACK)).length()).isEqualTo(5);
        assertThat(failure(suite(INDEXER, Bug.NEVER_SWITCHES_BACK)).length()).isEqualTo(3);
        assertThat(failure(suite(INDEXER, Bug.FORGETS_ORPHANED_CLAIMS)).length())
                .isEqualTo(2);
        assertThat(failure(suite(INDEXER, Bug.PRUNES_AT_THE_EDGE)).length()).isEqualTo(2);
        assertThat(failure(suite(INDEXER, Bug.APPLIES_REPEATS)).length()).isEqualTo(2);
    }

    @Test
    void blocksComeEarlyOrTwiceOnlyIfTheSutSaysThatItTakesThat() {
        assertPasses(suite(Following.LONGEST_BRANCH, Bug.DROPS_EARLY_BLOCKS).run(options()));
        assertPasses(suite(Following.ROLLS, Bug.APPLIES_REPEATS).run(options()));
    }

    @Test
    void aForkIsDeeperThanTheWindowOnlyIfAskedFor() {
        Finding deep = failure(suite(INDEXER, Bug.NONE).withWeather(weather -> weather.withForks(Weather.Forks.DEEP)));
        assertThat(deep.text()).contains("rollBackward");
    }

    @Test
    void faultsOfTheBranchAreFoundWithNoModelAndHistoryIsLeftAlone() {
        Suite<Config, ?> modelless = Suite.ofOperations("names", new Config(3), Claim.class)
                .withAction("claim", (last, draw) -> new Claim(new TxId(0), draw.below(1_000_000)))
                .withSteps(30)
                .withBlocks(blocks -> blocks.withWindow(Config::window).withHistoryKeys("waiting/*"));
        for (Following following : List.of(WALLET, INDEXER)) {
            assertPasses(modelless
                    .withSut(() -> new NameFollower(following, Bug.NONE))
                    .run(options()));
            assertThat(failure(modelless.withSut(() -> new NameFollower(following, Bug.KEEPS_ORPHANED_OWNERS)))
                            .failure()
                            .property())
                    .matches("R[123]");
        }
    }

    @Test
    void anOrderThatTheFirstRunDidNotHaveShowsAFault() throws IOException {
        // Block 2 never wins here, but does in the second runs, where it comes first.
        Path script = script(receive(1, 0, 1, ""), receive(2, 0, 1, claim(1, 7)), receive(3, 1, 2, ""));
        SystemResult result = suite(WALLET, Bug.KEEPS_ORPHANED_OWNERS).judge(FileJob.REPLAY, script, options());
        assertThat(result.findings().get(0).failure().property()).isEqualTo("R2");
    }

    @Test
    void aSutThatLagsIsComparedOnceItHasCaughtUp() {
        for (Following following :
                List.of(INDEXER, Following.LONGEST_BRANCH.withAnnouncements().withRepeats())) {
            assertPasses(suite(following.withLag(Duration.ofMillis(1), Progress.BLOCK), Bug.NONE)
                    .run(options().withTraces(20)));
            assertPasses(suite(following.withLag(Duration.ofMillis(1), Progress.NONE), Bug.NONE)
                    .run(options().withTraces(4)));
        }
        assertThat(failure(suite(LAGGING, Bug.ROLLBACK_JUMPS_THE_QUEUE)).text()).contains("hurry");
    }

    @Test
    void neverCatchingUpIsAFailure() {
        assertThat(failure(suite(INDEXER.withLag(Duration.ofMillis(30), Progress.STEPS), Bug.STALLS_ON_ROLLBACK))
                        .text())
                .contains("did not catch up");
    }

    @Test
    void aSutThatCannotSayHowFarItIsCountsOnlyAtTheEndOfItsLag() throws IOException {
        Path script = script(receive(1, 0, 1, ""));
        Following settling = Following.LONGEST_BRANCH.withLag(Duration.ofMillis(60), Progress.NONE);
        // It is right at first, and writes something wrong a moment later.
        Sut<Config> late = new ForwardingSut<>(new NameFollower(Following.LONGEST_BRANCH, Bug.NONE)) {
            private long toldAt = Long.MAX_VALUE / 2;

            @Override
            public Reply perform(Operation step) throws Exception {
                toldAt = System.nanoTime();
                return super.perform(step);
            }

            @Override
            public Observation observe() throws Exception {
                return System.nanoTime() - toldAt > 50_000_000 ? super.observe().put("height", 9) : super.observe();
            }

            @Override
            public dev.chainstep.sut.Support support() {
                return super.support().following(settling);
            }
        };
        assertThat(Names.SUITE
                        .withSut(() -> late)
                        .judge(FileJob.REPLAY, script, options())
                        .findings()
                        .get(0)
                        .text())
                .contains("at step 1 of 1", "SUT: 9");
    }

    @Test
    void aSavedFailureReplaysAndARecordingIsChecked() {
        Finding found = failure(suite(WALLET, Bug.DROPS_EARLY_BLOCKS));
        Path saved = Objects.requireNonNull(found.file());
        assertThat(suite(WALLET, Bug.DROPS_EARLY_BLOCKS)
                        .judge(FileJob.REPLAY, saved, options())
                        .findings())
                .hasSize(1);
        assertThat(Names.SUITE.judge(FileJob.CHECK, saved, options()).findings())
                .hasSize(1);
        assertPasses(suite(WALLET, Bug.NONE).judge(FileJob.REPLAY, saved, options()));
        RunOptions fromCorpus =
                RunOptions.defaults().withTraces(1).withCorpus(folder).withoutSaving();
        assertThat(suite(WALLET, Bug.DROPS_EARLY_BLOCKS)
                        .run(fromCorpus)
                        .findings()
                        .get(0)
                        .foundAfterSteps())
                .isEqualTo(2);

        Path recording = folder.resolve("recording.jsonl");
        try (Recorder recorder = new Recorder(recording)) {
            suite(LAGGING, Bug.NONE).run(options().withTraces(5).withRecorder(recorder));
        }
        assertPasses(Names.SUITE.judge(FileJob.CHECK, recording, options()));
        assertPasses(suite(LAGGING, Bug.NONE).judge(FileJob.GOLDEN, recording, options()));
    }

    @Test
    void aScriptThatNoHonestChainSendsIsRefusedWithItsLineAndCause() throws IOException {
        String first = receive(1, 0, 1, claim(1, 7));
        for (List<String> bad : List.of(
                List.of(receive(2, 1, 2, claim(2, 7)), "the model does not accept"),
                List.of(receive(2, 0, 1, claim(1, 8)), "is taken"),
                List.of(receive(1, 0, 1, ""), "another block has the id 1"),
                List.of(receive(2, 1, 5, ""), "must be 2"),
                List.of(receive(3, 2, 3, ""), "before its parent"),
                List.of(first, "a block twice"))) {
            Path script = script(first, bad.get(0));
            assertThatThrownBy(() -> suite(Following.LONGEST_BRANCH, Bug.NONE).replay(script))
                    .hasMessageContainingAll("script.jsonl:3", bad.get(1));
        }
    }

    @Test
    void theReportDrawsTheTree() {
        assertThat(failure(suite(WALLET, Bug.KEEPS_ORPHANED_OWNERS)).text())
                .contains(
                        "receiveBlock  block 1 on 0",
                        "+ claim id 0, name 0",
                        "  blocks  0 -- 1\n           `-- 2 -- 3*\n");
    }

    @Test
    void aKnownDefectIsSteeredRound() {
        assertPasses(suite(INDEXER, Bug.FORGETS_ORPHANED_CLAIMS)
                .withBlocks(blocks -> blocks.withKnown("orphans", (tip, offBranch) -> !offBranch.isEmpty()))
                .withoutProperty("C2")
                .run(options()));
    }

    @Test
    void aModelThatThrowsIsNamedAndOneThatOverflowsIsNotMined() {
        Function<IntUnaryOperator, SystemResult> withRule = rule -> Suite.ofConfig(
                        RuleModel.named("names", Config.class, config -> 0)
                                .withRule(Claim.class, (sum, claim) -> Answer.ok(rule.applyAsInt(sum))),
                        new Config(999))
                .withoutModelComparison()
                .withBlocks(blocks -> blocks.withHistoryKeys("waiting/*", "owner/*"))
                .withSut(() -> new NameFollower(INDEXER, Bug.NONE))
                .run(options().withTraces(5));
        assertThat(withRule.apply(sum -> 1 / sum).noVerdict()).startsWith("the model failed on Claim");
        assertPasses(withRule.apply(sum -> Math.addExact(sum, Integer.MAX_VALUE / 3)));
    }

    @Test
    void aRunOfEmptyBlocksIsNoPass() {
        assertThat(suite(INDEXER, Bug.NONE)
                        .withKnown("all", (names, claim) -> true)
                        .run(options())
                        .noVerdict())
                .contains(Milestones.TRANSACTION);
    }

    @Test
    void onlyTheInvariantsThatAreWrittenForBlocksJudgeAFollower() {
        Requirement rises = Requirement.named("rises", "The height never falls.")
                .onTransition(
                        "height",
                        (change, check) -> check.that(
                                change.from() == null
                                        || Objects.requireNonNull(change.to()).asLong()
                                                > change.from().asLong(),
                                () -> "It fell."));
        SystemResult unjudged = suite(INDEXER, Bug.NONE).withRequirements(rises).run(options());
        assertPasses(unjudged);
        assertThat(unjudged.toString()).contains("rises");
        assertThat(failure(suite(INDEXER, Bug.NONE).withBlocks(blocks -> blocks.withRequirements(rises)))
                        .failure()
                        .property())
                .isEqualTo("rises");
    }

    @Test
    void aReferenceJudgesAFollower() {
        Suite<Config, Names> referred =
                Names.SUITE.withoutModelComparison().withReference(() -> new NameFollower(INDEXER, Bug.NONE));
        assertPasses(referred.withSut(() -> new NameFollower(LAGGING, Bug.NONE))
                .run(options().withTraces(10)));
        assertThat(failure(referred.withSut(() -> new NameFollower(INDEXER, Bug.FORGETS_ORPHANED_CLAIMS)))
                        .length())
                .isEqualTo(2);
    }

    @Test
    void aFollowerInJavaIsServedByTheProcessProtocol() throws IOException {
        ByteArrayOutputStream replies = new ByteArrayOutputStream();
        ProtocolServer.serve(
                Names.MODEL,
                new NameFollower(Following.LONGEST_BRANCH.withTies(Ties.FIRST_SEEN), Bug.NONE),
                new ByteArrayInputStream(Files.readAllBytes(script(receive(1, 0, 1, claim(4, 7))))),
                replies);
        assertThat(replies.toString(UTF_8).replace('"', '\''))
                .contains("'follows':{'style':'longest-branch','ties':'first-seen'}", "'owner/7':4");
    }

    private Path script(String... steps) throws IOException {
        return Files.write(
                folder.resolve("script.jsonl"),
                Stream.concat(Stream.of("{'chainstep':1,'system':'names','config':{'window':3}}"), Stream.of(steps))
                        .map(line -> line.replace('\'', '"'))
                        .toList());
    }

    private static String receive(int id, int parent, int height, String transactions) {
        return "{'do':{'action':'receiveBlock','block':{'id':%d,'parent':%d,'height':%d,'transactions':[%s]}}}"
                .formatted(id, parent, height, transactions);
    }

    private static String claim(int id, int name) {
        return "{'action':'claim','id':%d,'name':%d}".formatted(id, name);
    }
}
