package dev.chainstep.engine.internal.explore;

import com.google.common.collect.EvictingQueue;
import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.engine.internal.explore.Signals.Rank;
import dev.chainstep.properties.Draw;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The features seen so far, each with a short trace that shows it. */
final class Archive<S> {
    private static final int MOST_FEATURES = 1 << 17;
    private static final int USUAL_EFFECTS = 24;
    /** Until then, each trace that shows a major feature becomes its recent one. */
    private static final int FEW_HITS = 64;
    /** A feature that comes with more than one trace in so many needs no help to be sent again. */
    private static final int COMMON = 32;

    final Shelf<S> shelf;
    /** New features, until the solver has looked at them. */
    final Queue<Feature<S>> unsolved = new ArrayDeque<>();

    /** The latest steps that made a count higher than ever, until the filler has looked at them. */
    final Queue<Node<S>> grown = EvictingQueue.create(64);

    /** For each kind of step, the first few sets of events that it had. */
    private final Map<Long, Set<Long>> effects = new HashMap<>();
    // Open addressing: a map of boxed keys would cost more than the model's step.
    private @Nullable Feature<S>[] table = newTable(1 << 10);
    private int features;
    private long majorFinds;
    private int tracesSent;
    private @Nullable Feature<S> focus;

    Archive(Draw draw) {
        shelf = new Shelf<>(draw);
    }

    /** Enters the features of a step that has just been described. */
    void record(Node<S> node, Signals signals) {
        List<Feature<S>> wanted = new ArrayList<>();
        Feature<S> event = null;
        Feature<S> branch = null;
        see(node.kind, Rank.MAJOR, node, wanted);
        for (int i = 0; i < signals.features(); i++) {
            long id = signals.feature(i, node.kind);
            Rank rank = signals.rank(i);
            int times = signals.count(i);
            Feature<S> feature = see(id, rank, node, wanted);
            if (rank == Rank.PATH) {
                long ofAnyKind = signals.feature(i, 0);
                branch = rarer(branch, see(ofAnyKind, Rank.MAJOR, node, wanted));
                if (times > 1) {
                    see(Signals.mix(ofAnyKind, Math.min(times, 3)), Rank.MAJOR, node, wanted);
                }
            } else if (rank == Rank.EVENT && feature != null) {
                event = rarer(event, feature);
                node.effect += id;
            } else if (rank == Rank.SIZE && feature != null && feature.hits == 1 && signals.isOfState(i)) {
                grown.add(node);
            }
            if (times > 1 && (rank.isMajor() || rank == Rank.PATH)) {
                see(Signals.mix(id, Math.min(times, 4)), Rank.SIZE, node, wanted);
            }
        }
        // What is right for the only item of a list may be wrong for the second.
        if (branch != null && node.input().hasLongList()) {
            see(Signals.mix(branch.id, -1), Rank.MAJOR, node, wanted);
        }
        Feature<S> earlier = node.parent == null ? null : node.parent.milestone;
        if (event != null) {
            node.effect = isUsualEffect(node) ? node.effect : event.id;
            seeSequel(earlier, event, node, wanted);
        }
        node.milestone = rarer(earlier, event);
        node.wanted = List.copyOf(wanted);
        shelf.trim();
    }

    /** A tick may bring any set of events, and each would be paired with every later step. */
    private boolean isUsualEffect(Node<S> node) {
        Set<Long> usual = effects.computeIfAbsent(node.kind, kind -> new HashSet<>());
        return usual.contains(node.effect) || (usual.size() < USUAL_EFFECTS && usual.add(node.effect));
    }

    private void seeSequel(@Nullable Feature<S> earlier, Feature<S> event, Node<S> node, List<Feature<S>> wanted) {
        Feature<S> sequel = earlier == null ? null : see(Signals.mix(earlier.id, event.id), Rank.DETAIL, node, wanted);
        if (earlier != null && sequel != null && sequel.hits == 1) {
            earlier.sequels = ImmutableList.<Feature<S>>builder()
                    .addAll(earlier.sequels)
                    .add(sequel)
                    .build();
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

    void countTraceSent() {
        tracesSent++;
    }

    /** Each trace that shows it becomes its recent one, which so drifts away from where it began. */
    void focusOn(Feature<S> feature) {
        focus = feature;
    }

    private static <S> @Nullable Feature<S> rarer(@Nullable Feature<S> one, @Nullable Feature<S> other) {
        return one == null || (other != null && other.hits < one.hits) ? other : one;
    }

    /** Null if there is no room for it. */
    @CanIgnoreReturnValue
    private @Nullable Feature<S> see(long id, Rank rank, Node<S> node, List<Feature<S>> wanted) {
        Feature<S> feature = table[slotOf(id)];
        if (feature == null) {
            if (features >= (rank == Rank.DETAIL ? MOST_FEATURES / 2 : MOST_FEATURES) && rank != Rank.FAILURE) {
                return null;
            }
            feature = add(id, rank);
        }
        boolean isHeld = feature.shortest != null;
        if (node.length < feature.depth && (isHeld || feature.sent == 0)) {
            shelf.holdShortest(feature, node);
        } else if (isHeld && takesRecent(feature) && node.length <= feature.depth * 3 / 2 + 4) {
            shelf.holdRecent(feature, node);
        }
        feature.hits += feature.hits < Integer.MAX_VALUE ? 1 : 0;
        if (feature.sent == 0 || feature == focus || (rank.isRepeated() && feature.sent < 3 + tracesSent / COMMON)) {
            wanted.add(feature);
        }
        return feature;
    }

    private boolean takesRecent(Feature<S> feature) {
        return (feature == focus && feature.rank.isRepeated())
                || (feature.rank.isMajor() && feature.hits < FEW_HITS)
                || (feature.rank == Rank.EVENT && feature.hits % 16 == 0);
    }

    private Feature<S> add(long id, Rank rank) {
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
        table[slotOf(id)] = feature;
        majorFinds += rank.isMajor() ? 1 : 0;
        if (rank.isMajor() || rank == Rank.SCALE) {
            unsolved.add(feature);
        }
        return feature;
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
}
