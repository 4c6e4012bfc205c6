package dev.chainstep.engine.internal.explore;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the archive knows of one feature. */
final class Feature<S> {
    final long id;
    final Signals.Rank rank;

    /** The end of the shortest trace that shows it; null once it has been given up to save memory. */
    @Nullable
    Node<S> shortest;

    /** A later trace that shows it too, so that mutation does not always begin with the same one. */
    @Nullable
    Node<S> recent;

    /** For an event: the features that pair it with a later step. */
    List<Feature<S>> sequels = List.of();

    /** The length of the shortest trace, also once that has been given up. */
    int depth = Integer.MAX_VALUE;

    int hits;
    int picks;
    /** In how many traces the SUT was shown it, as far as that was counted. */
    int sent;
    /** How often a trace was made to show it again. */
    int repeats;

    /** The last sum in which it was counted. */
    long countedIn;

    Feature(long id, Signals.Rank rank) {
        this.id = id;
        this.rank = rank;
    }

    /** How much it has been seen and worked on. One that takes many steps is a long way in, unless it only counts them. */
    double wear() {
        double worn = (hits + 2.0 * picks) * (1 + depth / 50.0);
        return rank.isMajor() ? worn / Math.min(depth, 30) : worn;
    }
}
