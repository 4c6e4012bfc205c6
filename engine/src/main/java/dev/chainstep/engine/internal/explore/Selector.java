package dev.chainstep.engine.internal.explore;

import dev.chainstep.engine.internal.explore.Signals.Rank;
import dev.chainstep.properties.Draw;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides which feature the SUT is shown next, and what a trace is worth to it: much that is new, for few steps. */
final class Selector<S> {
    /** Starting a SUT costs as much as so many steps. */
    private static final int START_COST = 5;

    private static final int CANDIDATES = 24;
    private static final int RARE = 40;
    private static final int SHORT = 400;

    /** The best place to end a trace. It is worth nothing if the trace does not show what it is sent for. */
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
                double worth = rival == null || rival.shortest == null ? 0 : appraise(rival.shortest, rival).worth;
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

    /** A feature to send again, since a fault there may need more than the features tell apart. */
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

    /** The more steps lead up to a feature, the more there is to vary. */
    private static double need(Feature<?> feature) {
        return Math.min(feature.depth, 24) / (1.0 + feature.sent + feature.repeats);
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

    void markSent(Node<S> end) {
        sums++;
        stepsSent += end.depth;
        archive.countTraceSent();
        for (Node<S> node = end; node != null; node = node.parent) {
            for (Feature<S> feature : node.wanted) {
                if (feature.countedIn != sums) {
                    feature.countedIn = sums;
                    majorsSent += feature.rank.isMajor() && feature.sent == 0 ? 1 : 0;
                    feature.sent++;
                }
            }
            node.wanted = List.of();
        }
    }

    Offer<S> appraise(Node<S> end, Feature<S> target) {
        sums++;
        double gain = 0;
        Set<BigInteger> amounts = new HashSet<>();
        Offer<S> best = new Offer<>(end, 0);
        for (Node<S> node : end.path()) {
            gain += node.wanted.isEmpty() ? 0 : addAmounts(node.input(), amounts);
            double own = 0;
            for (Feature<S> feature : node.wanted) {
                if (feature.countedIn != sums) {
                    feature.countedIn = sums;
                    own += weightOf(feature);
                }
            }
            // The features of one step mostly stand for one behaviour.
            gain += Math.sqrt(own);
            double worth = gain / costOf(node.depth);
            best = target.countedIn == sums && worth > best.worth ? new Offer<>(node, worth) : best;
        }
        return best;
    }

    /** Counts the new ones. Between equal amounts, or with 0 and 1, a SUT that takes the wrong one is right by chance. */
    private static int addAmounts(Input input, Set<BigInteger> amounts) {
        int before = amounts.size();
        for (Choice choice : input.choices()) {
            if (choice.domain().kind() == Domain.Kind.AMOUNT && choice.value().bitLength() > 1) {
                amounts.add(choice.value());
            }
        }
        return amounts.size() - before;
    }

    /** A trace that is long beside all that was sent so far is mostly one that counts to a high number, which can wait. */
    private double costOf(int steps) {
        return START_COST + steps * (1 + steps / (SHORT + stepsSent / 4.0));
    }

    private static double weightOf(Feature<?> feature) {
        int weight = switch (feature.rank) {
            case FAILURE, DETAIL -> 1;
            case EVENT, MAJOR -> 16;
            case TIE -> 12;
            case PATH -> 6;
            case SCALE -> 3;
            // One that is often seen will be sent in passing.
            case SIZE -> feature.hits < RARE ? 8 : 4;
        };
        return feature.sent == 0
                ? weight
                : feature.rank.isRepeated() ? weight / ((2.0 + feature.sent) * (1 + feature.sent)) : 0;
    }
}
