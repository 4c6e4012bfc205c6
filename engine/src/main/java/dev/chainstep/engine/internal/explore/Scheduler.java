package dev.chainstep.engine.internal.explore;

import dev.chainstep.engine.internal.explore.Signals.Rank;
import dev.chainstep.properties.Draw;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Picks the trace to work on next: one that shows a feature which was seldom seen and seldom picked. */
final class Scheduler<S> {
    private final Executor<S> executor;
    private final Shelf<S> shelf;
    private final Draw draw;

    Scheduler(Executor<S> executor) {
        this.executor = executor;
        shelf = executor.archive.shelf;
        draw = executor.draw;
    }

    /** Null if the archive is empty. */
    @Nullable
    Node<S> pick() {
        Feature<S> picked = feature(
                draw.percent(30)
                        ? Rank.EVENT
                        : draw.percent(45)
                                ? Rank.MAJOR
                                : draw.among(Rank.TIE, Rank.PATH, Rank.SIZE, Rank.SCALE, Rank.DETAIL));
        return picked == null ? null : executor.isStillShown(picked) ? traceOf(picked) : pick();
    }

    /** It tries no step, as a world that cannot go back demands. */
    @Nullable
    Node<S> pick(Rank rank) {
        Feature<S> picked = feature(rank);
        return picked == null ? null : traceOf(picked);
    }

    private @Nullable Feature<S> feature(Rank rank) {
        List<Feature<S>> from = shelf.held(shelf.held(rank).isEmpty() ? Rank.MAJOR : rank);
        if (from.isEmpty()) {
            return null;
        }
        Feature<S> picked = leastWorn(from, draw.below(24 + from.size() / 64));
        Feature<S> sequel =
                !picked.sequels.isEmpty() && draw.percent(60) ? leastWorn(picked.sequels, draw.below(4)) : picked;
        return sequel.shortest == null ? picked : sequel;
    }

    private @Nullable Node<S> traceOf(Feature<S> feature) {
        executor.archive.focusOn(feature);
        return feature.recent != null && draw.oneIn(2) ? feature.recent : feature.shortest;
    }

    private Feature<S> leastWorn(List<Feature<S>> from, int rivals) {
        Feature<S> least = draw.oneOf(from);
        for (int i = 0; i < rivals; i++) {
            int among = draw.oneIn(10) ? Math.min(4, from.size()) : from.size();
            Feature<S> rival = from.get(from.size() - 1 - draw.below(among));
            least = rival.wear() < least.wear() ? rival : least;
        }
        least.picks++;
        return least;
    }
}
