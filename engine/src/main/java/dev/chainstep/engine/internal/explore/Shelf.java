package dev.chainstep.engine.internal.explore;

import dev.chainstep.engine.internal.explore.Signals.Rank;
import dev.chainstep.properties.Draw;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The traces that are held for features. They are bounded in size, so memory stays flat. */
final class Shelf<S> {
    /** Ordinary ones, of about 2 KB with their states. */
    private static final int MOST_NODES = 28_000;

    private static final int RIVALS = 5;
    /** What a recent trace weighs, beside the shortest of a feature that is sent more than once. */
    private static final int RECENT_WEIGHT = 40;

    private final Draw draw;
    private final List<List<Feature<S>>> held = lists();
    private final List<List<Feature<S>>> unsent = lists();
    private final List<Feature<S>> withRecent = new ArrayList<>();
    private int nodes;

    Shelf(Draw draw) {
        this.draw = draw;
    }

    /** The features of a rank that have a trace. */
    List<Feature<S>> held(Rank rank) {
        return held.get(rank.ordinal());
    }

    /** The features of a rank that wait to be sent, among some that no longer do. The caller weeds those out. */
    List<Feature<S>> unsent(Rank rank) {
        return unsent.get(rank.ordinal());
    }

    void holdShortest(Feature<S> feature, Node<S> end) {
        if (feature.shortest == null) {
            held(feature.rank).add(feature);
            unsent(feature.rank).add(feature);
        }
        feature.shortest = exchange(feature.shortest, end);
        feature.depth = end.length;
    }

    void holdRecent(Feature<S> feature, Node<S> end) {
        if (feature.recent == null) {
            withRecent.add(feature);
        }
        feature.recent = exchange(feature.recent, end);
    }

    void giveUp(Feature<S> feature) {
        held(feature.rank).remove(feature);
        feature.shortest = exchange(feature.shortest, null);
    }

    /** Gives up traces until the rest fit: those of common features, and long ones for details. */
    void trim() {
        while (nodes > MOST_NODES) {
            Rank heaviest = Collections.max(List.of(Rank.values()), Comparator.comparingInt(this::weightOf));
            if (withRecent.size() * RECENT_WEIGHT > weightOf(heaviest)) {
                Feature<S> common = takeOutGreatest(withRecent, Feature::wear);
                common.recent = exchange(common.recent, null);
            } else {
                Feature<S> spare = takeOutGreatest(
                        held(heaviest),
                        each -> heaviest.isDetail() ? each.depth * (each.sent > 0 ? 3 : 1) : each.wear());
                spare.shortest = exchange(spare.shortest, null);
            }
        }
    }

    private int weightOf(Rank rank) {
        return held(rank).size() * (rank.isRepeated() ? 1 : rank.isDetail() ? 20 : 5);
    }

    private Feature<S> takeOutGreatest(List<Feature<S>> from, ToDoubleFunction<Feature<S>> measure) {
        int greatest = draw.below(from.size());
        for (int i = 0; i < RIVALS; i++) {
            int rival = draw.below(from.size());
            greatest = measure.applyAsDouble(from.get(rival)) > measure.applyAsDouble(from.get(greatest))
                    ? rival
                    : greatest;
        }
        return takeOut(from, greatest);
    }

    /** Removes an item in constant time, by putting the last in its place. */
    static <T> T takeOut(List<T> items, int index) {
        T taken = items.set(index, items.get(items.size() - 1));
        items.remove(items.size() - 1);
        return taken;
    }

    /** Holds one trace in the place of another, and keeps the count of the nodes that are held. */
    private @Nullable Node<S> exchange(@Nullable Node<S> old, @Nullable Node<S> taken) {
        for (Node<S> node = taken; node != null && node.holders++ == 0; node = node.parent) {
            nodes += node.bulk;
        }
        for (Node<S> node = old; node != null && --node.holders == 0; node = node.parent) {
            nodes -= node.bulk;
        }
        return taken;
    }

    private static <T> List<List<T>> lists() {
        return Stream.of(Rank.values()).<List<T>>map(rank -> new ArrayList<>()).toList();
    }
}
