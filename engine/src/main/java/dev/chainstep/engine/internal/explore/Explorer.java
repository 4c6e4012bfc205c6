package dev.chainstep.engine.internal.explore;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.engine.internal.explore.Signals.Rank;
import dev.chainstep.properties.Draw;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Explores one world, on one thread. The seed and the order of the calls decide all that it does. */
public final class Explorer<S> {
    private static final int FIRST_WALK = 30;

    /** Until then, walks get past most guards more cheaply. */
    private static final int FIRST_CLIMB = 50_000;

    private static final int MOST_TIGHTENING = 1500;
    private static final double LEAST_SHARE = 0.3;
    private static final int CONFIG_TRIES = 200;

    private final Draw draw;
    private final Executor<S> executor;
    private final Walker<S> walker;
    private final Mutator<S> mutator;
    private final Climber<S> climber;
    private final Selector<S> selector;
    private long spentAtLastFind;

    /** No trace gets more steps than {@code longest}. */
    public Explorer(World<S> world, long seed, int longest) {
        draw = Draw.seeded(seed);
        executor = new Executor<>(world, draw, longest);
        walker = new Walker<>(executor);
        mutator = new Mutator<>(executor, walker);
        climber = new Climber<>(executor);
        selector = new Selector<>(executor.archive, draw);
    }

    /** The steps that it has tried, with dear ones counted as several. */
    public long spent() {
        return executor.spent();
    }

    /** What it had spent when it last found a major feature. */
    public long spentAtLastFind() {
        return spentAtLastFind;
    }

    /** Explores until it has spent so much in all, or the world has failed in a new way. */
    public void exploreUntil(long total) {
        while (spent() < total && selector.anyUnsent(Rank.FAILURE) == null) {
            long finds = executor.archive.majorFinds();
            if (spent() < FIRST_CLIMB || !climber.climb()) {
                mutateOrWalk();
            }

            spentAtLastFind = executor.archive.majorFinds() > finds ? spent() : spentAtLastFind;
        }
    }

    private void mutateOrWalk() {
        walker.reweigh();
        Node<S> picked = draw.percent(3) ? null : executor.archive.pick();
        if (picked == null) {
            walk(FIRST_WALK);
        } else {
            mutator.mutate(picked);
        }
    }

    /** How many major features the traces that it has given have shown. */
    public long majorsSent() {
        return selector.majorsSent();
    }

    /** Enters a trace from elsewhere, whose first input is its config. It counts as sent. */
    public void learn(List<Input> trace) {
        Node<S> root = executor.attempt(null, trace.get(0));
        if (root != null) {
            selector.markSent(executor.replay(executor.keep(root), trace.subList(1, trace.size())));
        }
    }

    /** A few steps that might follow a node. */
    public List<Node<S>> detour(Node<S> from, int steps) {
        List<Node<S>> path = walker.walk(from, steps).path();
        return path.subList(from.depth + 1, path.size());
    }

    /**
     * For a world that can only go forward, as a SUT can: one trace, with no look-ahead, in which each step is tried
     * once. It is the given one, or else one of its own with so many new steps. This draws the config, and gives what takes
     * the steps, the first state being described as following from itself; null if the world refuses the config.
     */
    public @Nullable Runnable tour(List<Input> given, int steps) {
        return new Tour<>(executor, walker, selector).begin(given, steps);
    }

    /**
     * The trace that is most worth sending, which then counts as sent; null if nothing new is left. It goes on for a few
     * steps after its last feature, since a fault may show only later.
     */
    public @Nullable Node<S> next() {
        Node<S> failing = selector.anyUnsent(Rank.FAILURE);
        Node<S> best = failing == null ? selector.best() : failing;
        if (best == null) {
            return null;
        }
        Node<S> end = best;
        double most = -1;
        for (int tails = failing == null ? 2 : 0; tails > 0; tails--) {
            walker.reweigh();
            Node<S> longer = walker.walk(best, 4 + draw.below(12));
            double worth = (double) selector.gain(longer) / longer.depth;
            if (worth > most) {
                most = worth;
                end = longer;
            }
        }
        end = failing == null ? walker.walk(tightened(end), 2) : end;
        selector.markSent(end);
        return end;
    }

    /** Without the steps that add far less than their share of what is new. */
    private Node<S> tightened(Node<S> trace) {
        Node<S> end = trace;
        long gain = selector.gain(end);
        double least = LEAST_SHARE * gain / trace.depth;
        long until = spent() + Math.min(MOST_TIGHTENING, spent() / 10);
        for (int step = trace.depth; step > 0 && spent() < until; step--) {
            List<Node<S>> path = end.path();
            Node<S> shorter =
                    step > end.depth ? end : executor.append(path.get(step - 1), path.subList(step + 1, path.size()));
            long left = selector.gain(shorter);
            if (left > 0 && gain - left <= least) {
                end = shorter;
                gain = left;
            }
        }
        return end;
    }

    /**
     * A trace through a rare event again, with a new end, since a fault there may need more than the features tell apart.
     * It counts as sent; null if there is no event.
     */
    public @Nullable Node<S> revisit() {
        walker.reweigh();
        Node<S> picked = executor.archive.pick(Rank.EVENT);
        if (picked == null) {
            return null;
        }
        Node<S> end = walker.walk(mutator.varied(picked), 2 + draw.below(10));
        selector.markSent(end);
        return end;
    }

    /** A walk from a new config or from a trace of the archive, which counts as sent; null if no config is taken. */
    public @Nullable Node<S> wander(int steps) {
        walker.reweigh();
        Node<S> picked = draw.oneIn(2) ? executor.archive.pick() : null;
        Node<S> end = picked == null ? walk(steps) : walker.walk(picked, steps - picked.depth);
        if (end != null) {
            selector.markSent(end);
        }
        return end;
    }

    @CanIgnoreReturnValue
    private @Nullable Node<S> walk(int steps) {
        for (int tries = 0; tries < CONFIG_TRIES; tries++) {
            Node<S> root = executor.attempt(null, Input.START, executor.fresh(null));
            if (root != null) {
                return walker.walk(executor.keep(root), steps);
            }
        }
        return null;
    }
}
