package dev.chainstep.engine.internal.shrink;

import static dev.chainstep.engine.internal.shrink.Probe.last;
import static dev.chainstep.engine.internal.shrink.Probe.options;
import static dev.chainstep.engine.internal.shrink.Probe.shrunk;
import static dev.chainstep.engine.internal.shrink.Probe.stepsOf;
import static dev.chainstep.engine.internal.shrink.Probe.suite;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.chainstep.engine.internal.shrink.Probe.None;
import dev.chainstep.model.Address;
import dev.chainstep.model.Answer;
import dev.chainstep.model.Bytes;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Range;
import dev.chainstep.model.RuleModel;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.report.Finding;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ShrinkerTest {
    record Deposit(long amount) implements Operation {}

    record Capped(@Range(min = 10, max = 400) long amount) implements Operation {}

    record Note(String from, String text) implements Operation {}

    record Call(String selector, Bytes data) implements Operation {}

    record Send(Address from, Address to) implements Operation {}

    record Split(Map<String, Integer> shares) implements Operation {}

    record Move(int by) implements Operation {}

    private static String text(Draw draw, int length) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < length; i++) {
            text.append((char) draw.between(33, 126));
        }
        return text.toString();
    }

    private static Bytes bytes(long seed, int length) {
        return Bytes.of(new BigInteger(8 * length, new Random(seed)), length);
    }

    @Test
    void depositsThatAddUpBecomeOne() {
        assertThat(shrunk(suite(
                        Deposit.class,
                        draw -> new Deposit(draw.between(1, 300)),
                        steps -> steps.stream().mapToLong(Deposit::amount).sum() >= 1000)))
                .containsExactly(new Deposit(1000));
    }

    @Test
    void aNumberShrinksThoughOnlyItsRemainderOrItsBitsMatter() {
        assertThat(shrunk(suite(
                        Deposit.class,
                        draw -> new Deposit(draw.below(1_000_000)),
                        steps -> last(steps).amount % 7 == 3 && last(steps).amount > 100)))
                .containsExactly(new Deposit(101));
        assertThat(shrunk(suite(
                        Deposit.class,
                        draw -> new Deposit(draw.below(1_000_000)),
                        steps -> (last(steps).amount & 0x1010) == 0x1010)))
                .containsExactly(new Deposit(0x1010));
    }

    @Test
    void aCandidateOnWhichTheModelThrowsIsSkipped() {
        var model = RuleModel.named("share", None.class, none -> 0L)
                .withRule(Deposit.class, (share, deposit) -> Answer.ok(100 / deposit.amount));
        assertThat(shrunk(Suite.ofConfig(model, new None())
                        .withAction("deposit", (share, draw) -> new Deposit(draw.between(50, 99)))
                        .withSut(() -> new Probe<>(Deposit.class, steps -> true))))
                .containsExactly(new Deposit(1));
    }

    @Test
    void noNumberLeavesItsRange() {
        assertThat(shrunk(suite(
                        Capped.class,
                        draw -> new Capped(draw.between(10, 200)),
                        steps -> steps.stream().mapToLong(Capped::amount).sum() >= 805)))
                .containsExactly(new Capped(10), new Capped(395), new Capped(400));
    }

    @Test
    void aNumberThatWasNeverNegativeDoesNotBecomeSo() {
        assertThat(shrunk(suite(
                        Deposit.class,
                        draw -> new Deposit(draw.between(5, 300)),
                        steps -> last(steps).amount < 0 || last(steps).amount >= 5)))
                .containsExactly(new Deposit(5));
    }

    @Test
    void textKeepsOnlyWhatMattersAndEqualNamesStayEqual() {
        assertThat(shrunk(suite(
                        Note.class,
                        draw -> new Note(draw.among("alice", "bob"), text(draw, 40)),
                        steps -> steps.size() > 1
                                && last(steps).text.contains(";")
                                && !last(steps).from.isEmpty()
                                && last(steps).from.equals(steps.get(0).from))))
                .containsExactly(new Note("a", ""), new Note("a", ";"));
    }

    @Test
    void bytesAndHexTextKeepTheirLength() {
        assertThat(shrunk(suite(
                        Call.class,
                        draw -> new Call(bytes(draw.anyLong(), 4).toString(), bytes(draw.anyLong(), 3)),
                        steps -> last(steps).data.toByteArray()[1] < 0)))
                .containsExactly(new Call("0x00000000", Bytes.of("0x008000")));
    }

    @Test
    void addressesAreRenamedEverywhereAtOnce() {
        assertThat(shrunk(suite(
                        Send.class,
                        draw -> new Send(new Address(bytes(draw.below(9), 20)), new Address(bytes(draw.below(9), 20))),
                        steps -> !last(steps).from.equals(last(steps).to)
                                && steps.contains(new Send(last(steps).to, last(steps).from)))))
                .containsExactly(new Send(Address.of(0), Address.of(1)), new Send(Address.of(1), Address.of(0)));
    }

    @Test
    void aMapLosesEntriesAndItsKeysShrink() {
        assertThat(shrunk(suite(
                        Split.class,
                        draw -> new Split(Map.of("x" + text(draw, 5), draw.below(60), "y", draw.below(60))),
                        steps -> last(steps).shares.values().stream()
                                        .mapToInt(Integer::intValue)
                                        .sum()
                                > 100)))
                .containsExactly(new Split(Map.of("", 101)));
    }

    @Test
    void aStepThatBecomesImpossibleIsSkippedAndNoSutSeesIt() {
        var model = RuleModel.named("stack", None.class, none -> 0)
                .withRule(
                        Move.class,
                        (depth, move) ->
                                depth + move.by < 0 ? Answer.impossible("it is empty") : Answer.ok(depth + move.by));
        AtomicInteger lowest = new AtomicInteger();
        var suite = Suite.ofConfig(model, new None())
                .withAction("move", (depth, draw) -> new Move(draw.between(-3, 3)))
                .withSut(() -> new Probe<>(Move.class, steps -> {
                    lowest.accumulateAndGet(steps.stream().mapToInt(Move::by).sum(), Math::min);
                    return last(steps).by == -3;
                }));

        assertThat(shrunk(suite)).containsExactly(new Move(3), new Move(-3));
        assertThat(lowest).hasValue(0);
    }

    @Test
    void aBugThatShowsOnHalfOfItsRunsIsShrunkAndCounted() {
        for (int seed = 1; seed <= 5; seed++) {
            Random luck = new Random(seed);
            Finding finding = suite(
                            Deposit.class,
                            draw -> new Deposit(draw.between(1, 1000)),
                            steps -> last(steps).amount >= 990 && luck.nextBoolean())
                    .run(options(seed))
                    .findings()
                    .get(0);

            assertThat(stepsOf(finding)).containsExactly(new Deposit(990));
            assertThat(finding.flaky()).isTrue();
            assertThat(finding.remark()).containsPattern("FLAKY: it failed this way on \\d+ of \\d+ reruns; shrunk");
        }
    }

    @Test
    void noStepStartsOnceTheTimeForShrinkingIsOver() {
        AtomicInteger sinceFound = new AtomicInteger();
        Finding finding = suite(Deposit.class, draw -> new Deposit(1), steps -> {
                    if (sinceFound.get() > 0) {
                        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(50));
                    }
                    sinceFound.addAndGet(sinceFound.get() > 0 || steps.size() == 30 ? 1 : 0);
                    return steps.size() == 30;
                })
                .run(options(1).withShrinkTime(Duration.ofMillis(100)))
                .findings()
                .get(0);

        assertThat(finding.remark()).isEqualTo("not shrunk: shrinking ran out of time");
        assertThat(sinceFound.get() - 1).isLessThanOrEqualTo(2);
    }
}
