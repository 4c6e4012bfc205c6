package dev.chainstep.engine.internal.explore;

import dev.chainstep.engine.internal.explore.Signals.Rank;
import dev.chainstep.properties.Draw;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides which trace the SUT gets next: one with many features that it has not been sent, for few steps. */
final class Selector<S> {
    /** Starting a SUT costs as much as so many steps. */
    private static final int START_COST = 5;

    private static final int CANDIDATES = 24;
    private static final int RARE = 40;

    private final Archive<S> archive;
    private final Draw draw;
    private long sums;
    private long majorsSent;

    Selector(Archive<S> archive, Draw draw) {
        this.archive = archive;
        this.draw = draw;
    }

    /** Null if all has been sent. */
    @Nullable
    Node<S> best() {
        Node<S> best = anyUnsent(Rank.FAILURE);
        if (best != null) {
            return best;
        }
        double most = 0;
        for (Rank rank : List.of(Rank.EVENT, Rank.MAJOR, Rank.SIZE, Rank.SCALE, Rank.DETAIL)) {
            for (int i = Math.min(CANDIDATES, archive.unsent(rank).size()); i > 0; i--) {
                Node<S> end = anyUnsent(rank);
                double worth = end == null ? 0 : (double) gain(end) / (end.depth + START_COST);
                if (worth > most) {
                    most = worth;
                    best = end;
                }
            }
            // Details are so many that a rare branch might wait behind them for ever.
            if (best != null && rank != Rank.EVENT && draw.percent(50)) {
                break;
            }
        }
        return best;
    }

    /** The end of a trace with a feature of this rank that waits to be sent; null if there is none. */
    @Nullable
    Node<S> anyUnsent(Rank rank) {
        List<Feature<S>> waiting = archive.unsent(rank);
        while (!waiting.isEmpty()) {
            int index = draw.below(waiting.size());
            Feature<S> feature = waiting.get(index);
            if (!feature.sent && feature.shortest != null) {
                return feature.shortest;
            }
            Archive.takeOut(waiting, index);
        }
        return null;
    }

    long majorsSent() {
        return majorsSent;
    }

    void markSent(Node<S> end) {
        for (Node<S> node = end; node != null; node = node.parent) {
            for (Feature<S> feature : node.unsent) {
                majorsSent += feature.rank.isMajor() && !feature.sent ? 1 : 0;
                feature.sent = true;
            }
            node.unsent = List.of();
        }
    }

    /** A feature that is often seen will be sent in passing, so a rare one counts for more. */
    private static int weightOf(Feature<?> feature) {
        return feature.rank.isMajor() ? 16 : feature.rank != Rank.SIZE ? 1 : feature.hits < RARE ? 8 : 4;
    }

    long gain(Node<S> end) {
        sums++;
        long gain = 0;
        for (Node<S> node = end; node != null; node = node.parent) {
            for (Feature<S> feature : node.unsent) {
                if (!feature.sent && feature.countedIn != sums) {
                    feature.countedIn = sums;
                    gain += weightOf(feature);
                }
            }
        }
        return gain;
    }
}
