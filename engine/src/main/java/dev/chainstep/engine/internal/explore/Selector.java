package dev.chainstep.engine.internal.explore;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.engine.internal.explore.Signals.Rank;
import dev.chainstep.properties.Draw;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides which feature the SUT is shown next, and what a trace is worth to it: much that is new, for few steps. */
final class Selector<S> {
    /** Starting a SUT costs as much as so many steps. */
    private static final int START_COST = 10;

    /** As much is charged for each leg, or one lucky step would always win. */
    private static final int LEG_COST = 3;

    private static final int CANDIDATES = 24;

    private static final int SHORT = 400;
    private static final double DEAR = 60;

    /** The best place to end a leg, and its gain for each step. */
    record Offer<S>(Node<S> end, double worth) {}

    private final Archive<S> archive;
    private final Draw draw;
    private long sums;
    private long majorsSent;
    private long stepsSent;

    Selector(Archive<S> archive, Draw draw) {
        this.archive = archive;
        this.draw = draw;
    }

    /** The one with the best trace, among a few that were never sent; null if all have been. */
    @Nullable
    Feature<S> bestUnsent() {
        Feature<S> best = null;
        double most = 0;
        for (Rank rank : List.of(Rank.EVENT, Rank.MAJOR, Rank.TIE, Rank.PATH, Rank.SIZE, Rank.SCALE, Rank.DETAIL)) {
            for (int i = Math.min(CANDIDATES, archive.shelf.unsent(rank).size()); i > 0; i--) {
                Feature<S> rival = anyUnsent(rank);
                double worth = rival == null || rival.shortest == null
                        ? 0
                        : gainOf(rival.shortest, null) / costOf(rival.shortest);
                if (worth > most) {
                    most = worth;
                    best = rival;
                }
            }
            // Details are so many that a rare branch might wait behind them for ever.
            if (best != null && rank != Rank.EVENT && draw.percent(50)) {
                break;
            }
        }
        return best;
    }

    /** A feature to send again; null if there is none. */
    @Nullable
    Feature<S> seldomSent() {
        List<Feature<S>> from =
                archive.shelf.held(draw.percent(25) ? Rank.TIE : draw.percent(35) ? Rank.EVENT : Rank.MAJOR);
        Feature<S> least = null;
        for (int rivals = from.isEmpty() ? 0 : 48 + from.size() / 32; rivals > 0; rivals--) {
            Feature<S> rival = draw.oneOf(from);
            least = least == null || need(rival) > need(least) ? rival : least;
        }
        return least;
    }

    /** The more steps lead up to a feature, the more there is to vary, until sending it gets dear. */
    private static double need(Feature<?> feature) {
        double dearness = Math.max(1, feature.depth / DEAR);
        return Math.min(feature.depth, 24) / ((1.0 + feature.sent + feature.repeats) * dearness * dearness);
    }

    /** A feature of this rank that waits to be sent; null if there is none. */
    @Nullable
    Feature<S> anyUnsent(Rank rank) {
        List<Feature<S>> waiting = archive.shelf.unsent(rank);
        while (!waiting.isEmpty()) {
            int index = draw.below(waiting.size());
            Feature<S> feature = waiting.get(index);
            if (feature.sent == 0 && feature.shortest != null) {
                return feature;
            }
            Shelf.takeOut(waiting, index);
        }
        return null;
    }

    long majorsSent() {
        return majorsSent;
    }

    /** Counts a whole trace as sent. */
    void markSent(Node<S> end) {
        stepsSent += end.length;
        archive.countTraceSent();
        markSent(end, null);
    }

    /** Counts the steps after a node as sent, or all if there is none, and gives their gain. */
    @CanIgnoreReturnValue
    double markSent(Node<S> end, @Nullable Node<S> after) {
        double gain = gainOf(end, after);
        sums++;
        for (Node<S> node : stepsTo(end, after)) {
            for (Feature<S> feature : node.wanted) {
                if (feature.countedIn != sums) {
                    feature.countedIn = sums;
                    majorsSent += feature.rank.isMajor() && feature.sent == 0 ? 1 : 0;
                    feature.sent++;
                }
            }
            node.wanted = List.of();
        }
        return gain;
    }

    /** Of the steps after a node, or of all if there is none. */
    Offer<S> bestPart(Node<S> end, @Nullable Node<S> after) {
        sums++;
        double gain = 0;
        Offer<S> best = new Offer<>(end, 0);
        for (Node<S> node : stepsTo(end, after)) {
            gain += gainOf(node);
            double worth = gain / (LEG_COST + node.length - (after == null ? 0 : after.length));
            best = worth > best.worth ? new Offer<>(node, worth) : best;
        }
        return best;
    }

    private double gainOf(Node<S> end, @Nullable Node<S> after) {
        sums++;
        double gain = 0;
        for (Node<S> node : stepsTo(end, after)) {
            gain += gainOf(node);
        }
        return gain;
    }

    private static <S> List<Node<S>> stepsTo(Node<S> end, @Nullable Node<S> after) {
        return end.path().subList(after == null ? 0 : after.depth + 1, end.depth + 1);
    }

    /** Counts each feature once in a sum. */
    private double gainOf(Node<S> step) {
        double gain = 0;
        for (Feature<S> feature : step.wanted) {
            gain += feature.countedIn == sums ? 0 : weightOf(feature);
            feature.countedIn = sums;
        }
        return gain;
    }

    /** A trace that is long beside all that was sent so far is mostly one that counts to a high number, which can wait. */
    double costOf(Node<S> end) {
        return START_COST + end.length * (1 + end.length / (SHORT + stepsSent / 4.0));
    }

    /** One that is often seen will be sent in passing. */
    private static double weightOf(Feature<?> feature) {
        double weight = switch (feature.rank) {
            case FAILURE, EVENT, MAJOR -> 16;
            case TIE -> 12;
            case PATH -> 4;
            case SCALE -> 3;
            case SIZE -> 2;
            case DETAIL -> 0.25;
        };
        return weight / ((1.0 + feature.sent) * (1 + feature.sent) * Math.sqrt(1.0 + feature.hits));
    }
}
