package dev.chainstep.engine.internal.explore;

import dev.chainstep.engine.internal.explore.Selector.Offer;
import dev.chainstep.properties.Draw;

/** Works on a trace before the SUT gets it. Each change is kept only if the trace still shows the feature that it is for. */
final class Polisher<S> {
    /** A change that keeps this share of the worth is taken, or the climb would stop at the first peak. */
    private static final double ENOUGH = 0.99;

    private static final int CHANGES_FOR_A_CHOICE = 3;
    private static final int MOST_GROWTH = 6;

    private final Executor<S> executor;
    private final Variations<S> variations;
    private final Mutator<S> mutator;
    private final Selector<S> selector;
    private final Draw draw;

    Polisher(Executor<S> executor, Variations<S> variations, Mutator<S> mutator, Selector<S> selector) {
        this.executor = executor;
        this.variations = variations;
        this.mutator = mutator;
        this.selector = selector;
        draw = executor.draw;
    }

    /** Another way to a feature, with as many other choices as it allows. */
    Node<S> scrambled(Node<S> from, Feature<S> target, long until) {
        Node<S> end = from;
        int choices = from.path().stream()
                .mapToInt(step -> 1 + step.input().choices().size())
                .sum();
        int longest = target.depth + draw.below(MOST_GROWTH + target.depth / 2);
        for (int tries = CHANGES_FOR_A_CHOICE * choices; tries > 0 && executor.mayGoOn(until); tries--) {
            Node<S> other = variations.any(end, end.depth < longest);
            end = selector.appraise(other, target).worth() > 0 ? other : end;
        }
        return end;
    }

    /** With more that is new to the SUT for each step. */
    Node<S> enriched(Node<S> from, Feature<S> target, long until) {
        Offer<S> best = selector.appraise(from, target);
        // A change may try no step, as when it drops the last.
        for (long tries = until - executor.spent(); tries > 0 && executor.mayGoOn(until); tries--) {
            Node<S> end = best.end();
            Offer<S> rival = selector.appraise(
                    draw.percent(40)
                            ? mutator.shortened(end)
                            : draw.percent(40) ? variations.any(end, true) : mutator.mutate(end),
                    target);
            best = rival.worth() > best.worth() * ENOUGH ? rival : best;
        }
        return best.end();
    }
}
