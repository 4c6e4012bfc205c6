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
    /** What a trace is for. */
    public enum Aim {
        /** Features that the SUT has not been shown. */
        NEW,
        /** A rare feature once more, since a fault there may need more than the features tell apart. */
        AGAIN,
        /** What the actions reach by their own weights, from a new config. Look-ahead would upset those. */
        AFRESH
    }

    private static final int FIRST_WALK = 30;

    /** Until then, walks get past most guards more cheaply. */
    private static final int FIRST_CLIMB = 50_000;

    /** One step in so many goes to solving the comparisons of new features. */
    private static final int SOLVING_SHARE = 5;

    /** For each rival. */
    private static final int SCRAMBLING = 500;

    private static final int TAIL = 2;
    private static final double DIRECTED = 0.6;

    private final Draw draw;
    private final Executor<S> executor;
    private final Scheduler<S> scheduler;
    private final Walker<S> walker;
    private final Mutator<S> mutator;
    private final Climber<S> climber;
    private final Selector<S> selector;
    private final Solver<S> solver;
    private final Filler<S> filler;
    private final Scrambler<S> scrambler;
    private final Scout<S> scout;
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
        filler = new Filler<>(executor);
        mutator = new Mutator<>(executor, walker, variations, solver, filler);
        climber = new Climber<>(executor);
        selector = new Selector<>(executor.archive, draw);
        scrambler = new Scrambler<>(executor, variations);
        scout = new Scout<>(executor, walker, selector);
    }

    /** Whether a world's actions mostly make steps that move, with no help. */
    public static boolean isDirected(World<?> world, long seed) {
        return new Explorer<>(world, seed, Integer.MAX_VALUE).walker.shareThatMoves() > DIRECTED;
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
            if ((spent() < FIRST_CLIMB || !climber.climb()) && !solveNew() && !filler.fillNew()) {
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
            walkFrom(walker.start(), FIRST_WALK);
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
     * @param rivals how many walks compete for each leg that is added to it; with none, it is a trace of the archive
     */
    public @Nullable Node<S> next(Aim aim, int rivals) {
        Feature<S> failure = selector.anyUnsent(Rank.FAILURE);
        if (failure != null) {
            return sent(failure.shortest);
        }
        Feature<S> target = switch (aim) {
            case NEW -> selector.bestUnsent();
            case AGAIN -> selector.seldomSent();
            case AFRESH -> null;
        };
        if (target != null && !executor.isStillShown(target)) {
            return next(aim, rivals);
        }
        walker.reweigh();
        Node<S> start = target == null ? null : target.shortest;
        if (aim == Aim.AGAIN && target != null && start != null) {
            target.repeats++;
            long until = spent() + (long) SCRAMBLING * Math.max(1, rivals);
            Node<S> other = scrambler.scrambled(Objects.requireNonNullElse(target.recent, start), target, until);
            return sent(walker.walk(other, TAIL + draw.below(2 * TAIL)));
        }
        return sent(
                walkFrom(scout.extend(start, rivals, aim == Aim.AFRESH ? walker::walkBlindly : walker::walk), TAIL));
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
        return sent(picked == null ? walkFrom(walker.start(), steps) : walker.walk(picked, steps - picked.depth));
    }

    @CanIgnoreReturnValue
    private @Nullable Node<S> walkFrom(@Nullable Node<S> from, int steps) {
        return from == null ? null : walker.walk(from, steps);
    }
}
