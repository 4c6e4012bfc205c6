package dev.chainstep.engine.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.simulator.internal.node.Journal;
import dev.chainstep.sut.NoVerdictException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** A SUT that takes batches is given steps past a failure, and nothing that is reported may show it. */
class BatchesTest {
    private static final int HEALTHY_TRACES = 30;

    /** Right until batches are as long as traces; then a step loses its outcome, and the next goes wrong in some way. */
    private static final class LateTrouble extends VaultNode {
        private final boolean batches;
        private final boolean wrongFirst;
        private final Runnable trouble;
        private int traces;
        private int steps;

        LateTrouble(boolean batches, boolean wrongFirst, Runnable trouble) {
            this.batches = batches;
            this.wrongFirst = wrongFirst;
            this.trouble = trouble;
        }

        @Override
        protected void genesis(Vault.Config config, Journal journal) {
            super.genesis(config, journal);
            traces++;
            steps = 0;
        }

        @Override
        protected Outcome execute(Operation operation) {
            steps += traces > HEALTHY_TRACES ? 1 : 0;
            if (steps == 11) {
                trouble.run();
            }
            return steps == 10 && wrongFirst ? new Outcome("busy") : super.execute(operation);
        }

        @Override
        public boolean takesBatches() {
            return batches;
        }
    }

    private static String report(boolean batches, boolean wrongFirst, Runnable trouble) {
        SystemResult result = Vault.suite()
                .withoutProperty("C1")
                .withoutProperty("C2")
                .withSut(() -> new LateTrouble(batches, wrongFirst, trouble))
                .run(Vault.options().withStepTimeout(Duration.ofMillis(500)));
        Failure failure = Iterables.getOnlyElement(result.findings()).failure();
        return failure.property() + " at step " + failure.step() + " after "
                + result.coverage().steps() + " " + result.coverage().outcomes();
    }

    private static void hang() {
        Uninterruptibles.sleepUninterruptibly(Duration.ofMinutes(1));
    }

    private static void crash() {
        throw new IllegalStateException("crashed");
    }

    private static void giveUp() {
        throw new NoVerdictException("lost the node");
    }

    @Test
    void aThrowOrAHangIsBlamedOnItsOwnStep() {
        for (Runnable trouble : List.<Runnable>of(BatchesTest::crash, BatchesTest::hang)) {
            assertThat(report(true, false, trouble)).startsWith("sut-error").isEqualTo(report(false, false, trouble));
        }
    }

    @Test
    void aHangPastAFailureDoesNotStopARunThatWantsAllFailures() {
        SystemResult result = Vault.suite()
                .withoutProperty("C1")
                .withoutProperty("C2")
                .withSut(() -> new LateTrouble(true, true, BatchesTest::hang))
                .run(Vault.options().withTraces(50).keepingGoing().withStepTimeout(Duration.ofMillis(500)));
        assertThat(result.coverage().traces()).isEqualTo(50);
        assertThat(result.findings()).extracting(Finding::property).containsExactly("model");
    }

    @Test
    void anEarlierWrongReplyComesFirstWhateverFollowsIt() {
        AtomicInteger reached = new AtomicInteger();
        String alone = report(false, true, reached::incrementAndGet);
        assertThat(alone).startsWith("model");
        assertThat(reached).hasValue(0);
        for (Runnable trouble : List.<Runnable>of(
                reached::incrementAndGet, BatchesTest::crash, BatchesTest::hang, BatchesTest::giveUp)) {
            assertThat(report(true, true, trouble)).isEqualTo(alone);
        }
        assertThat(reached).hasValue(1);
    }
}
