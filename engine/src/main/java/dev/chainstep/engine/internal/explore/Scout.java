package dev.chainstep.engine.internal.explore;

import dev.chainstep.engine.internal.explore.Selector.Offer;
import dev.chainstep.properties.Draw;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Makes a trace leg by leg. Each leg is the best of several walks: the one that shows the SUT most for its steps. */
final class Scout<S> {
    private static final int LONGEST = 200;
    private static final int LEG = 8;

    /** A leg is poor if it is worth less than this share of the trace before it, step for step. */
    private static final double ENOUGH = 0.5;

    /** So many poor legs in a row are followed to see where they lead, and then cut off. */
    private static final int POOR_LEGS = 3;

    private final Executor<S> executor;
    private final Walker<S> walker;
    private final Selector<S> selector;
    private final Draw draw;

    Scout(Executor<S> executor, Walker<S> walker, Selector<S> selector) {
        this.executor = executor;
        this.walker = walker;
        this.selector = selector;
        draw = executor.draw;
    }

    /**
     * Goes on from a trace, or from a new config, while that pays. All of the result counts as sent.
     *
     * @param rivals how many walks compete for each leg
     * @return null if there was no start, and no config is taken
     */
    @Nullable
    Node<S> extend(@Nullable Node<S> start, int rivals, BiFunction<Node<S>, Integer, Node<S>> walk) {
        double gain = start == null ? 0 : selector.markSent(start, null);
        Node<S> end = start;
        Node<S> at = start;
        for (int poor = 0; poor < POOR_LEGS && (end == null || end.length < LONGEST); poor++) {
            int steps = LEG / 2 + draw.below(LEG);
            Offer<S> best = null;
            Node<S> farthest = at;
            for (int i = 0; i < rivals && !executor.isOver(); i++) {
                Node<S> from = at == null ? walker.start() : at;
                Node<S> walked = from == null ? null : walk.apply(from, steps);
                Offer<S> offer = walked == null ? null : selector.bestPart(walked, end);
                if (offer != null && (best == null || offer.worth() > best.worth())) {
                    best = offer;
                    farthest = walked;
                }
            }
            at = farthest;
            if (best != null && (end == null || best.worth() > ENOUGH * gain / selector.costOf(end))) {
                gain += selector.markSent(best.end(), end);
                at = end = best.end();
                poor = -1;
            }
        }
        return end;
    }
}
