package dev.chainstep.engine.internal.explore;

import dev.chainstep.engine.internal.explore.Signals.Rank;
import dev.chainstep.properties.Draw;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The features seen so far, each with a short trace that shows it. Both are bounded in number, so memory stays flat. */
final class Archive<S> {
    private static final int MOST_FEATURES = 1 << 17;
    private static final int MOST_NODES = 30_000;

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
        see(node.kind, Rank.MAJOR, node, waiting);
        for (int i = 0; i < signals.features(); i++) {
            long id = signals.feature(i, node.kind);
            see(id, signals.rank(i), node, waiting);
            if (signals.count(i) > 1 && signals.rank(i) == Rank.MAJOR) {
                see(Signals.mix(id, Math.min(signals.count(i), 4)), Rank.SIZE, node, waiting);
            }
        }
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
        Rank rank = draw.percent(K.v("major", 60)) ? Rank.MAJOR : draw.percent(50) ? Rank.SIZE : Rank.DETAIL;
        List<Feature<S>> from = held.get(rank.ordinal());
        if (from.isEmpty()) {
            return null;
        }
        Feature<S> rarest = draw.oneOf(from);
        for (int rivals = draw.below(K.v("rivals", 24)); rivals > 0; rivals--) {
            Feature<S> rival =
                    from.get(from.size() - 1 - draw.below(draw.oneIn(10) ? Math.min(4, from.size()) : from.size()));
            rarest = rival.hits + 2L * rival.picks < rarest.hits + 2L * rarest.picks ? rival : rarest;
        }
        rarest.picks++;
        return rarest.recent != null && draw.oneIn(2) ? rarest.recent : rarest.shortest;
    }

    private void see(long id, Rank rank, Node<S> node, List<Feature<S>> waiting) {
        Feature<S> feature = table[slotOf(id)];
        if (feature == null) {
            if (features >= (rank == Rank.DETAIL ? MOST_FEATURES / 2 : MOST_FEATURES) && rank != Rank.FAILURE) {
                return;
            }
            feature = add(id, rank, node);
        }
        Node<S> shortest = feature.shortest;
        if (shortest != null && node.depth < shortest.depth) {
            feature.shortest = exchange(shortest, node);
        } else if (shortest != null
                && rank == Rank.MAJOR
                && (feature.hits < 64 || feature.hits % 16 == 0)
                && node.depth <= shortest.depth * 3 / 2 + 4) {
            feature.recent = exchange(feature.recent, node);
        }
        feature.hits += feature.hits < Integer.MAX_VALUE ? 1 : 0;
        if (!feature.sent) {
            waiting.add(feature);
        }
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
        majorFinds += rank == Rank.MAJOR ? 1 : 0;
        return feature;
    }

    private void giveUpOne() {
        int rank = held.size() - 1;
        while (held.get(rank).isEmpty()) {
            rank--;
        }
        List<Feature<S>> from = held.get(rank);
        Feature<S> feature = takeOut(from, draw.below(from.size()));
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
            nodes++;
        }
        for (Node<S> node = old; node != null && --node.holders == 0; node = node.parent) {
            nodes--;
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
