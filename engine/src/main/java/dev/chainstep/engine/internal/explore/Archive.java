package dev.chainstep.engine.internal.explore;

import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.engine.internal.explore.Signals.Rank;
import dev.chainstep.properties.Draw;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The features seen so far, each with a short trace that shows it. Both are bounded in number, so memory stays flat. */
final class Archive<S> {
    private static final int MOST_FEATURES = 1 << 17;

    /** Ordinary ones, of about 2 KB with their states. */
    private static final int MOST_NODES = 28_000;

    private final Draw draw;
    private final List<List<Feature<S>>> held = lists();
    private final List<List<Feature<S>>> unsent = lists();

    // Open addressing: a map of boxed keys would cost more than the model's step.
    private @Nullable Feature<S>[] table = newTable(1 << 10);
    private int features;
    private int nodes;
    private long majorFinds;

    Archive(Draw draw) {
        this.draw = draw;
    }

    /** Enters the features of a step that has just been described. */
    void record(Node<S> node, Signals signals) {
        List<Feature<S>> waiting = new ArrayList<>();
        Feature<S> earlier = node.parent == null ? null : node.parent.milestone;
        Feature<S> rarest = null;
        see(node.kind, Rank.MAJOR, node, waiting);
        for (int i = 0; i < signals.features(); i++) {
            long id = signals.feature(i, node.kind);
            Feature<S> feature = see(id, signals.rank(i), node, waiting);
            if (signals.count(i) > 1 && signals.rank(i).isMajor()) {
                see(Signals.mix(id, Math.min(signals.count(i), 4)), Rank.SIZE, node, waiting);
            }
            if (feature != null && feature.rank == Rank.EVENT) {
                rarest = rarer(rarest, feature);
                node.effect += id;
            }
        }
        if (earlier != null && rarest != null) {
            Feature<S> sequel = see(Signals.mix(earlier.id, rarest.id), Rank.DETAIL, node, waiting);
            if (sequel != null && sequel.hits == 1) {
                earlier.sequels = ImmutableList.<Feature<S>>builder()
                        .addAll(earlier.sequels)
                        .add(sequel)
                        .build();
            }
        }
        node.milestone = rarer(earlier, rarest);
        node.unsent = List.copyOf(waiting);
        while (nodes > MOST_NODES) {
            giveUpOne();
        }
    }

    /** Whether a step that has just been tried shows a rare outcome, or a branch or a comparison as none has before. */
    boolean isPromising(Node<S> node, Signals signals) {
        for (int i = 0; i < signals.features(); i++) {
            if (signals.rank(i) != Rank.DETAIL && table[slotOf(signals.feature(i, node.kind))] == null) {
                return true;
            }
        }
        return hits(node.kind) < 8;
    }

    int hits(long id) {
        Feature<S> feature = table[slotOf(id)];
        return feature == null ? 0 : feature.hits;
    }

    long majorFinds() {
        return majorFinds;
    }

    /** The features of a rank that wait to be sent, among some that no longer do. The caller weeds those out. */
    List<Feature<S>> unsent(Rank rank) {
        return unsent.get(rank.ordinal());
    }

    /** A trace to work on: one that shows a feature which was seldom seen and seldom picked. */
    @Nullable
    Node<S> pick() {
        return pick(
                draw.percent(45)
                        ? Rank.EVENT
                        : draw.percent(40) ? Rank.MAJOR : draw.among(Rank.SIZE, Rank.SCALE, Rank.DETAIL));
    }

    @Nullable
    Node<S> pick(Rank rank) {
        List<Feature<S>> from = held.get(held.get(rank.ordinal()).isEmpty() ? Rank.MAJOR.ordinal() : rank.ordinal());
        if (from.isEmpty()) {
            return null;
        }
        Feature<S> picked = leastWorn(from, draw.below(24));
        if (!picked.sequels.isEmpty() && draw.percent(60)) {
            Feature<S> sequel = leastWorn(picked.sequels, draw.below(4));
            picked = sequel.shortest == null ? picked : sequel;
        }
        return picked.recent != null && draw.oneIn(2) ? picked.recent : picked.shortest;
    }

    private Feature<S> leastWorn(List<Feature<S>> from, int rivals) {
        Feature<S> least = draw.oneOf(from);
        for (int i = 0; i < rivals; i++) {
            int among = draw.oneIn(10) ? Math.min(4, from.size()) : from.size();
            Feature<S> rival = from.get(from.size() - 1 - draw.below(among));
            least = wear(rival) < wear(least) ? rival : least;
        }
        least.picks++;
        return least;
    }

    /** A feature that takes many steps to reach is a long way in, unless it only counts them. */
    private static double wear(Feature<?> feature) {
        double depth = depthOf(feature);
        double worn = feature.hits + 2.0 * feature.picks;
        return feature.rank.isMajor() ? worn * (1 + depth / 50) / Math.min(depth, 30) : worn * (1 + depth / 50);
    }

    private static int depthOf(Feature<?> feature) {
        return feature.shortest == null ? Integer.MAX_VALUE : feature.shortest.depth;
    }

    private static <S> @Nullable Feature<S> rarer(@Nullable Feature<S> one, @Nullable Feature<S> other) {
        return one == null || (other != null && other.hits < one.hits) ? other : one;
    }

    /** Null if there is no room for it. */
    @CanIgnoreReturnValue
    private @Nullable Feature<S> see(long id, Rank rank, Node<S> node, List<Feature<S>> waiting) {
        Feature<S> feature = table[slotOf(id)];
        if (feature == null) {
            if (features >= (rank == Rank.DETAIL ? MOST_FEATURES / 2 : MOST_FEATURES) && rank != Rank.FAILURE) {
                return null;
            }
            feature = add(id, rank, node);
        }
        Node<S> shortest = feature.shortest;
        if (shortest != null && node.depth < shortest.depth) {
            feature.shortest = exchange(shortest, node);
        } else if (shortest != null
                && rank.isMajor()
                && (feature.hits < 64 || feature.hits % 16 == 0)
                && node.depth <= shortest.depth * 3 / 2 + 4) {
            feature.recent = exchange(feature.recent, node);
        }
        feature.hits += feature.hits < Integer.MAX_VALUE ? 1 : 0;
        if (!feature.sent) {
            waiting.add(feature);
        }
        return feature;
    }

    private Feature<S> add(long id, Rank rank, Node<S> node) {
        if (++features > table.length / 2) {
            @Nullable Feature<S>[] old = table;
            table = newTable(2 * old.length);
            for (Feature<S> each : old) {
                if (each != null) {
                    table[slotOf(each.id)] = each;
                }
            }
        }
        Feature<S> feature = new Feature<>(id, rank);
        feature.shortest = exchange(null, node);
        table[slotOf(id)] = feature;
        held.get(rank.ordinal()).add(feature);
        unsent(rank).add(feature);
        majorFinds += rank.isMajor() ? 1 : 0;
        return feature;
    }

    /** The longest of a few, from the rank that holds the most. Major features go last. */
    private void giveUpOne() {
        Rank fullest = Collections.max(
                List.of(Rank.values()),
                Comparator.comparingInt(rank -> held.get(rank.ordinal()).size() * (rank.isMajor() ? 1 : 20)));
        List<Feature<S>> from = held.get(fullest.ordinal());
        int longest = draw.below(from.size());
        for (int rivals = 3; rivals > 0; rivals--) {
            int rival = draw.below(from.size());
            longest = depthOf(from.get(rival)) > depthOf(from.get(longest)) ? rival : longest;
        }
        Feature<S> feature = takeOut(from, longest);
        feature.shortest = exchange(feature.shortest, null);
        feature.recent = exchange(feature.recent, null);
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

    private int slotOf(long id) {
        int mask = table.length - 1;
        int slot = (int) (id >>> 20) & mask;
        for (Feature<S> there = table[slot]; there != null && there.id != id; there = table[slot]) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    @SuppressWarnings("unchecked")
    private static <S> @Nullable Feature<S>[] newTable(int size) {
        return (@Nullable Feature<S>[]) new Feature<?>[size];
    }

    private static <T> List<List<T>> lists() {
        return Stream.of(Rank.values()).<List<T>>map(rank -> new ArrayList<>()).toList();
    }
}
