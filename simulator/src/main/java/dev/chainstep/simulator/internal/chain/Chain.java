package dev.chainstep.simulator.internal.chain;

import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Transaction;
import dev.chainstep.simulator.Weather;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The simulated chain of one trace. It delays transactions, forks and restarts the node, and all that it does becomes
 * plain steps. Each trace gets its own mix, and some get none, so that trouble does not keep every trace shallow.
 */
public final class Chain {
    private static final int DEEPEST_FORK = 48;

    /** Restarts cost as much as the state is large, so long traces get no more of them. */
    private static final int MOST_RESTARTS = 12;

    private final IntUnaryOperator below;
    private final Timeline timeline;
    private final Mempool mempool;
    private final boolean deepForks;

    // One step in so many; 0 for never.
    private final int delayOdds;
    private final int forkOdds;
    private final int restartOdds;

    private int restarts;

    /** {@code below} draws a number from 0 up to its argument; the caller keeps the timeline up to date. */
    public Chain(Weather weather, Timeline timeline, IntUnaryOperator below) {
        this.below = below;
        this.timeline = timeline;
        mempool = new Mempool(below);
        deepForks = weather.forks() == Weather.Forks.DEEP;
        delayOdds = weather.mempool() ? pick(0, 0, 0, 20, 6) : 0;
        forkOdds = weather.forks() != Weather.Forks.NONE ? pick(0, 0, 100, 50, 20) : 0;
        restartOdds = weather.restarts() ? pick(0, 0, 0, 100, 25) : 0;
    }

    /** The chain's own next step, or null if it is a user's turn. */
    public @Nullable Operation next() {
        if (happens(forkOdds)) {
            return fork();
        } else if (restarts < MOST_RESTARTS && happens(restartOdds)) {
            restarts++;
            return new ChainOperation.Restart();
        }
        return mempool.poll();
    }

    /** Whether a user's operation has to wait in the mempool instead of being the next step. */
    public boolean delays(Operation operation) {
        if (happens(delayOdds) && operation instanceof Transaction) {
            mempool.offer(operation);
            return true;
        }
        return false;
    }

    private @Nullable Operation fork() {
        int deepest = Math.min(timeline.length(), deepForks ? DEEPEST_FORK : pick(2, 4, 8, DEEPEST_FORK / 2));
        while (deepest > 0 && !deepForks && !timeline.isWithinWindow(deepest)) {
            deepest--;
        }
        if (deepest == 0) {
            return null;
        }
        // The edge of the window is where a stability rule is off by one.
        int steps = happens(3) ? deepest : 1 + below.applyAsInt(deepest);
        if (!happens(4)) {
            timeline.last(steps).forEach(mempool::offer);
        }
        return new ChainOperation.Rollback(steps);
    }

    private boolean happens(int odds) {
        return odds > 0 && below.applyAsInt(odds) == 0;
    }

    private int pick(int... choices) {
        return choices[below.applyAsInt(choices.length)];
    }
}
