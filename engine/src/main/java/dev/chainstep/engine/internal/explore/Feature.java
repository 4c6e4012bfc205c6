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

    int hits;
    int picks;
    boolean sent;

    /** The last sum in which it was counted. */
    long countedIn;

    Feature(long id, Signals.Rank rank) {
        this.id = id;
        this.rank = rank;
    }
}
