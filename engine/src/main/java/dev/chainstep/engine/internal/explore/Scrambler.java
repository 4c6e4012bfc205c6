package dev.chainstep.engine.internal.explore;

import dev.chainstep.properties.Draw;

/** Finds another way to a feature, with as many other choices as it allows. */
final class Scrambler<S> {
    private static final int CHANGES_FOR_A_CHOICE = 3;
    private static final int MOST_GROWTH = 6;

    private final Executor<S> executor;
    private final Variations<S> variations;

    private final Draw draw;

    Scrambler(Executor<S> executor, Variations<S> variations) {
        this.executor = executor;
        this.variations = variations;

        draw = executor.draw;
    }

    Node<S> scrambled(Node<S> from, Feature<S> target, long until) {
        executor.archive.focusOn(target);
        Node<S> end = from;
        int choices = from.path().stream()
                .mapToInt(step -> 1 + step.input().choices().size())
                .sum();
        int longest = target.depth + draw.below(MOST_GROWTH + target.depth / 2);
        for (int tries = CHANGES_FOR_A_CHOICE * choices; tries > 0 && executor.mayGoOn(until); tries--) {
            Node<S> other = variations.any(end, end.length < longest);
            end = other.path().stream().anyMatch(step -> step.wanted.contains(target)) ? other : end;
        }
        return end;
    }
}
