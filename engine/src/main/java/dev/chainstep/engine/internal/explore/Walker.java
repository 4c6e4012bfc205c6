package dev.chainstep.engine.internal.explore;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.properties.Draw;
import org.jspecify.annotations.Nullable;

/** Makes new steps. It looks ahead: of several candidates it keeps one that moves the state or shows something new. */
final class Walker<S> {
    private static final int MOST_CANDIDATES = 16;
    private static final int ROUNDS = 40;
    private static final int CONFIG_TRIES = 200;
    private static final int TRIAL_WALKS = 5;
    private static final int TRIAL_STEPS = 16;

    private final Executor<S> executor;
    private final Repairs<S> repairs;
    private final Patience patience = new Patience();
    private final Draw draw;

    /** The running sums of the actions' weights. */
    private final long[] weights;

    // For each action. One that seldom moves gets more candidates, or the easy ones would crowd it out.
    private final long[] tried;
    private final long[] moved;

    Walker(Executor<S> executor, Repairs<S> repairs) {
        this.executor = executor;
        this.repairs = repairs;
        draw = executor.draw;
        weights = new long[executor.world.actions()];
        tried = new long[weights.length];
        moved = new long[weights.length];
        reweigh();
    }

    /** Mostly favours a few actions and leaves others out, so that the next walks go far in one direction. */
    void reweigh() {
        boolean even = !executor.world.swarms() || draw.percent(40);
        for (int action = 0; action < weights.length; action++) {
            long factor = even
                    ? 256
                    : executor.world.isEssential(action)
                            ? 512 << draw.below(2)
                            : draw.oneIn(3) ? 1 : 256 << draw.below(4);
            weights[action] = (action == 0 ? 0 : weights[action - 1]) + factor * executor.world.weight(action);
        }
    }

    /** A new config; null if none is taken. */
    @Nullable
    Node<S> start() {
        for (int tries = 0; tries < CONFIG_TRIES; tries++) {
            Node<S> root = executor.attempt(null, Input.START, executor.fresh(null));
            if (root != null) {
                return executor.keep(root);
            }
        }
        return null;
    }

    @CanIgnoreReturnValue
    Node<S> walk(Node<S> from, int steps) {
        Node<S> at = from;
        for (int i = 0; i < steps && at.depth < executor.longest; i++) {
            Node<S> next = next(at);
            if (next == null) {
                break;
            }
            at = next;
        }
        return at;
    }

    /** Keeps each step that it tries. */
    Node<S> walkBlindly(Node<S> from, int steps) {
        Node<S> at = from;
        for (int tries = ROUNDS * steps; tries > 0 && at.depth < from.depth + steps; tries--) {
            Node<S> next = anyStep(at);
            at = next == null ? at : executor.keep(next);
        }
        return at;
    }

    /** The share of the steps that move, in a few short walks with no look-ahead. It keeps none of them. */
    double shareThatMoves() {
        int steps = 0;
        int moves = 0;
        for (int walk = 0; walk < TRIAL_WALKS; walk++) {
            reweigh();
            Node<S> at = start();
            for (int tries = ROUNDS * TRIAL_STEPS; at != null && tries > 0 && at.depth < TRIAL_STEPS; tries--) {
                Node<S> next = anyStep(at);
                if (next != null) {
                    steps++;
                    moves += next.moved ? 1 : 0;
                    at = next;
                }
            }
        }
        return moves / (steps + 1.0);
    }

    private @Nullable Node<S> anyStep(Node<S> at) {
        int action = anyAction();
        return executor.world.isEnabled(at.state(), action) ? candidate(at, action) : null;
    }

    private @Nullable Node<S> next(Node<S> at) {
        Node<S> refused = null;
        for (int round = 0; round < ROUNDS && (refused == null || !draw.percent(8)); round++) {
            int action = anyAction();
            // Ticks always move, so they would crowd out the rest, and two in a row are as good as one.
            if (action == executor.world.clock()
                    && at.input().action() == action
                    && round < ROUNDS / 2
                    && draw.percent(80)) {
                continue;
            }
            long candidates = executor.world.isEnabled(at.state(), action)
                    ? Math.min(MOST_CANDIDATES, 2 + tried[action] / (1 + moved[action]))
                    : 0;
            Patience.Cause last = null;
            for (int i = 0; i < candidates; i++) {
                Node<S> candidate = candidate(at, action);
                tried[action]++;
                if (candidate != null) {

                    Patience.Cause cause = candidate.moved ? null : patience.causeOf(candidate, executor.signals);
                    boolean persists = cause == null || cause.isWorthRetrying(draw);
                    Node<S> kept = judge(at, candidate, persists);
                    if (last != null) {
                        last.retried(kept != null || cause != last);
                    }
                    if (kept != null) {
                        if (cause != null && persists) {
                            cause.retried(true);
                        }
                        moved[action] += kept.moved ? 1 : 0;
                        return kept;
                    }
                    refused = refused == null || draw.oneIn(3) ? candidate : refused;
                    if (!persists) {
                        break;
                    }
                    last = cause;
                }
            }
        }
        return refused == null ? null : executor.append(at, refused.input());
    }

    /** The step to go on from, which is this candidate or a repair of it; null if neither is worth it. */
    private @Nullable Node<S> judge(Node<S> at, Node<S> candidate, boolean persists) {
        if (executor.archive.isPromising(candidate, executor.signals)) {
            return executor.keep(candidate);
        } else if (!candidate.moved) {
            return persists && draw.percent(40) ? repairs.mend(at, candidate) : null;
        }
        boolean isTick = candidate.input().action() == executor.world.clock();
        return draw.percent(isTick ? 60 : 10) ? repairs.aim(at, candidate) : executor.keep(candidate);
    }

    private @Nullable Node<S> candidate(Node<S> at, int action) {
        Pools<S> pools = new Pools<>(draw, at);
        Input like = pools.earlier().input();
        return executor.attempt(
                at,
                action,
                like.action() == action && draw.percent(40)
                        ? varied(like, pools).replay(pools)
                        : pools);
    }

    /** The same input with one choice made anew. */
    Input varied(Input input, Choices fresh) {
        if (input.choices().isEmpty()) {
            return input;
        }
        int index = draw.below(input.choices().size());
        return input.with(index, fresh.draw(input.choices().get(index).domain()));
    }

    private int anyAction() {
        long ticket = (draw.anyLong() >>> 1) % weights[weights.length - 1];
        int action = 0;
        while (weights[action] <= ticket) {
            action++;
        }
        return action;
    }
}
