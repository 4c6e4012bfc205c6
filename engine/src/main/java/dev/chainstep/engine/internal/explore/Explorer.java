package dev.chainstep.engine.internal.explore;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.engine.internal.explore.Signals.Rank;
import dev.chainstep.properties.Draw;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Explores one world, on one thread. The seed and the order of the calls decide all that it does. */
public final class Explorer<S> {
    private static final int FIRST_WALK = 30;

    /** Until then, walks get past most guards more cheaply. */
    private static final int FIRST_CLIMB = 50_000;

    /** One step in so many goes to solving the comparisons of new features. */
    private static final int SOLVING_SHARE = 5;

    private static final int LEAST_SCRAMBLING = 100;
    private static final int TAIL = 2;
    private static final int DEEP = 12;
    private static final int CONFIG_TRIES = 200;

    private final Draw draw;
    private final Executor<S> executor;
    private final Scheduler<S> scheduler;
    private final Walker<S> walker;
    private final Mutator<S> mutator;
    private final Climber<S> climber;
    private final Selector<S> selector;
    private final Solver<S> solver;
    private final Polisher<S> polisher;
    private long spentOnSolving;

    /** No trace gets more steps than {@code longest}. */
    public Explorer(World<S> world, long seed, int longest) {
        this(world, seed, longest, () -> false);
    }

    /** It stops short once the run is over, since a model may be slow. */
    public Explorer(World<S> world, long seed, int longest, BooleanSupplier isOver) {
        draw = Draw.seeded(seed);
        executor = new Executor<>(world, draw, longest, isOver);
        scheduler = new Scheduler<>(executor);
        Repairs<S> repairs = new Repairs<>(executor);
        walker = new Walker<>(executor, repairs);
        Variations<S> variations = new Variations<>(executor, walker, repairs);
        solver = new Solver<>(executor);
        mutator = new Mutator<>(executor, walker, variations, solver);
        climber = new Climber<>(executor);
        selector = new Selector<>(executor.archive, draw);
        polisher = new Polisher<>(executor, variations, mutator, selector);
    }

    /** The steps that it has tried, with dear ones counted as several. */
    public long spent() {
        return executor.spent();
    }

    /** What it had spent when it last found a major feature. */
    public long spentAtLastFind() {
        return executor.spentAtLastFind();
    }

    /** Explores until it has spent so much in all, or the world has failed in a new way. */
    public void exploreUntil(long total) {
        while (executor.mayGoOn(total) && selector.anyUnsent(Rank.FAILURE) == null) {

            if ((spent() < FIRST_CLIMB || !climber.climb()) && !solveNew()) {
                mutateOrWalk();
            }
        }
    }

    private boolean solveNew() {
        while (spentOnSolving < spent() / SOLVING_SHARE && !executor.archive.unsolved.isEmpty()) {
            Node<S> end = executor.archive.unsolved.remove().shortest;
            if (end != null && !end.solved) {
                end.solved = true;
                long before = spent();
                solver.tie(end, 1);
                spentOnSolving += spent() - before;
                return true;
            }
        }
        return false;
    }

    private void mutateOrWalk() {
        walker.reweigh();
        Node<S> picked = draw.percent(3) ? null : scheduler.pick();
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
        return new Tour<>(executor, scheduler, walker, selector).begin(given, steps);
    }

    /**
     * The trace that is most worth sending, which then counts as sent; null if there is none. It goes on for a few steps
     * after its last feature, since a fault may show only later.
     *
     * @param again whether it is to show a rare feature once more, and not a new one
     * @param effort the steps that may be spent on improving it
     */
    public @Nullable Node<S> next(boolean again, long effort) {
        Feature<S> failure = selector.anyUnsent(Rank.FAILURE);
        Feature<S> target = failure != null ? failure : again ? selector.seldomSent() : selector.bestUnsent();
        Node<S> end = target == null ? null : target.shortest;
        if (target == null || end == null) {
            return null;
        } else if (!executor.isStillShown(target)) {
            return next(again, effort);
        } else if (failure != null) {
            return sent(end);
        }
        walker.reweigh();
        executor.archive.focusOn(target);
        long until = spent() + effort;
        if (target.sent == 0) {
            // The ways to a deep feature mostly descend from the first, and share its accidents.
            Node<S> other = end.depth < DEEP ? end : polisher.scrambled(end, target, until - effort / 2);
            return sent(walker.walk(polisher.enriched(other, target, until), TAIL));
        }
        target.repeats++;
        Node<S> other = polisher.scrambled(
                Objects.requireNonNullElse(target.recent, end), target, Math.max(until, spent() + LEAST_SCRAMBLING));
        return sent(walker.walk(other, TAIL + draw.below(2 * TAIL)));
    }

    @CanIgnoreReturnValue
    private @Nullable Node<S> sent(@Nullable Node<S> end) {
        if (end != null) {
            selector.markSent(end);
        }
        return end;
    }

    /** A walk from a new config or from a trace of the archive, which counts as sent; null if no config is taken. */
    public @Nullable Node<S> wander(int steps) {
        walker.reweigh();
        Node<S> picked = draw.oneIn(2) ? scheduler.pick() : null;
        return sent(picked == null ? walk(steps) : walker.walk(picked, steps - picked.depth));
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
