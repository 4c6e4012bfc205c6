package dev.chainstep.simulator.internal.chain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.Transaction;
import dev.chainstep.simulator.Weather;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ChainTest {
    private static final long WINDOW = 2;

    private record Payment(int number) implements Transaction {}

    private record Tick(long elapsed) implements ClockOperation {
        @Override
        public Tick withElapsed(long slots) {
            return new Tick(slots);
        }
    }

    private final Set<String> seen = new TreeSet<>();

    private void simulate(Weather weather) {
        for (int seed = 0; seed < 100; seed++) {
            Timeline timeline = new Timeline(0, OptionalLong.of(WINDOW));
            Chain chain = new Chain(weather, timeline, new Random(seed)::nextInt);
            List<Integer> included = new ArrayList<>();
            long highest = 0;
            for (int sent = 0; sent < 200; ) {
                Operation operation = chain.next();
                if (operation == null) {
                    operation = ++sent % 2 == 0 ? new Tick(1) : new Payment(sent);
                    if (chain.delays(operation)) {
                        continue;
                    }
                }
                if (operation instanceof ChainOperation.Rollback rollback) {
                    timeline.rollBack(rollback.steps());
                    seen.add(
                            timeline.now() < highest - WINDOW
                                    ? "deep fork"
                                    : timeline.now() == highest - WINDOW ? "fork to the edge" : "fork");
                } else if (operation instanceof ChainOperation.Restart) {
                    seen.add("restart");
                } else {
                    timeline.append(operation, Outcome.OK);
                    highest = Math.max(highest, timeline.now());
                }
                if (operation instanceof Payment payment) {
                    seen.add(
                            included.contains(payment.number)
                                    ? "twice"
                                    : included.stream().anyMatch(other -> other > payment.number)
                                            ? "reordered"
                                            : "in order");
                    included.add(payment.number);
                }
            }
            seen.add(IntStream.range(0, 50).anyMatch(i -> !included.contains(2 * i + 1)) ? "never" : "in order");
        }
    }

    @Test
    void byDefaultForksReachTheEdgeOfTheWindowAndNoFurther() {
        simulate(Weather.DEFAULT);
        assertThat(seen).contains("fork to the edge", "restart").doesNotContain("deep fork");
    }

    @Test
    void deepForksComeOnRequest() {
        simulate(Weather.DEFAULT.withForks(Weather.Forks.DEEP));
        assertThat(seen).contains("deep fork");
    }

    @Test
    void transactionsEnterBlocksReorderedTwiceOrNever() {
        simulate(new Weather(true, Weather.Forks.NONE, false));
        assertThat(seen).containsExactlyInAnyOrder("in order", "reordered", "twice", "never");
    }

    @Test
    void orphansReturnToTheMempool() {
        simulate(new Weather(false, Weather.Forks.WITHIN_WINDOW, false));
        assertThat(seen).contains("twice");
    }
}
