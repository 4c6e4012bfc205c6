package dev.chainstep.sut.internal.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class PatienceTest {
    private static boolean runsOutIn(int looks, Patience patience) throws InterruptedException {
        boolean runOut = false;
        for (int i = 0; i < looks; i++) {
            Thread.sleep(Patience.LOOK.toMillis());
            runOut = patience.hasRunOut();
        }
        return runOut;
    }

    @Test
    void itRunsOutWhileSomebodyLooks() throws InterruptedException {
        assertThat(runsOutIn(3, new Patience(Patience.LOOK.multipliedBy(2)))).isTrue();
    }

    @Test
    void aLongGapBetweenLooksCountsForLittle() throws InterruptedException {
        Patience patience = new Patience(Duration.ofMillis(150));
        Thread.sleep(300);
        assertThat(patience.hasRunOut()).isFalse();
    }

    @Test
    void timeInWhichADebuggerHoldsTheSutDoesNotCount() throws InterruptedException {
        assertThat(runsOutIn(3, new Patience(Patience.LOOK, () -> true))).isFalse();
    }
}
