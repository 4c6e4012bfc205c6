package dev.chainstep.engine.internal.explore;

import dev.chainstep.properties.Draw;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Brings a comparison in a late step of a trace to a tie, by changing one choice of that step or an earlier one. A
 * choice that is itself compared takes the value of the other side, and a quantity is moved by the secant method.
 */
final class Solver<S> {
    private static final int LAST_STEPS = 8;
    private static final int CHOICES_TRIED = 4;
    private static final int ITERATIONS = 5;

    /** A comparison in a step, and how many at its site come after it there. */
    private record Target(int step, Comparison comparison, int later, double wear) {}

    /** One choice of a trace. */
    private record Place(int step, int index, Choice choice) {}

    private final Executor<S> executor;
    private final Draw draw;

    /** By site, so that a tie which cannot be had takes ever less of the effort. */
    private final Map<Integer, Integer> failures = new HashMap<>();

    Solver(Executor<S> executor) {
        this.executor = executor;
        draw = executor.draw;
    }

    void solve(List<Node<S>> path) {
        Target target = null;
        for (Node<S> step : path.subList(Math.max(1, path.size() - LAST_STEPS), path.size())) {
            target = executor.attempt(step.parent, step.input()) == null ? target : better(target, step.depth);
        }
        if (target != null) {
            long tie = Signals.tieOf(target.comparison());
            int ties = executor.archive.hits(tie);
            solve(path, target);
            boolean worked = executor.archive.hits(tie) > ties;
            failures.merge(target.comparison().site(), 1, (failed, one) -> worked ? failed / 2 : failed + 1);
        }
    }

    private void solve(List<Node<S>> path, Target target) {
        Comparison comparison = target.comparison();
        List<Place> places = placesIn(path.subList(0, target.step() + 1), comparison);
        for (int tried = 0; tried < CHOICES_TRIED && !places.isEmpty(); tried++) {
            Place place = likeliest(places, comparison);
            List<Node<S>> steps = path.subList(place.step(), target.step() + 1);
            List<BigInteger> values = place.choice().domain().isQuantity()
                    ? aroundRoot(steps, place, target)
                    : List.of(comparison
                            .left()
                            .add(comparison.right())
                            .subtract(place.choice().value()));
            for (BigInteger value : values) {
                Node<S> first = changed(steps.get(0), place, value);
                if (first != null) {
                    executor.append(executor.keep(first), path.subList(place.step() + 1, path.size()));
                }
            }
            if (values.size() > 1) {
                return;
            }
        }
    }

    /**
     * The better of a target and the comparisons of the step that was tried last: one that has seldom been a tie at the
     * size of its sides though it can be one, and that has seldom been aimed at in vain.
     */
    private @Nullable Target better(@Nullable Target known, int step) {
        Signals signals = executor.signals;
        Target best = known;
        for (int back = 0; back < signals.comparisons(); back++) {
            Comparison rival = signals.comparison(back);
            if (rival.gap().signum() == 0) {
                continue;
            }
            double wear = (2.0 + failures.getOrDefault(rival.site(), 0))
                    * (1 + executor.archive.hits(Signals.tieOf(rival)))
                    * (executor.archive.hits(Signals.mix(rival.site(), 0)) > 0 ? 1 : 3)
                    * draw.between(4, 8);
            if (best == null || wear < best.wear()) {
                int later = 0;
                for (int i = 0; i < back; i++) {
                    later += signals.site(i) == rival.site() ? 1 : 0;
                }
                best = new Target(step, rival, later, wear);
            }
        }
        return best;
    }

    private static <S> List<Place> placesIn(List<Node<S>> path, Comparison comparison) {
        List<Place> places = new ArrayList<>();
        for (Node<S> step : path) {
            List<Choice> choices = step.input().choices();
            for (int i = 0; i < choices.size(); i++) {
                Choice choice = choices.get(i);
                boolean isCompared = choice.value().equals(comparison.left())
                        || choice.value().equals(comparison.right());
                if (choice.domain().isQuantity()
                        || (isCompared && choice.domain().kind() != Domain.Kind.OPTION)) {
                    places.add(new Place(step.depth, i, choice));
                }
            }
        }
        return places;
    }

    /** What a comparison depends on is mostly about as large as one of its sides. */
    private Place likeliest(List<Place> places, Comparison comparison) {
        int best = 0;
        int least = Integer.MAX_VALUE;
        for (int rivals = 1 + draw.below(4); rivals > 0; rivals--) {
            int index = draw.below(places.size());
            int bits = places.get(index).choice().value().bitLength();
            int distance = Math.min(
                    Math.abs(bits - comparison.left().bitLength()),
                    Math.abs(bits - comparison.right().bitLength()));
            if (distance < least) {
                least = distance;
                best = index;
            }
        }
        return Archive.takeOut(places, best);
    }

    /** The values at and beside the tie; none if the choice does not move the comparison. */
    private List<BigInteger> aroundRoot(List<Node<S>> steps, Place place, Target target) {
        BigInteger earlier = place.choice().value();
        BigInteger earlierGap = target.comparison().gap();
        BigInteger nudge = earlier.abs().shiftRight(4).add(BigInteger.valueOf(1 + draw.below(3)));
        BigInteger later =
                place.choice().domain().contains(earlier.add(nudge)) ? earlier.add(nudge) : earlier.subtract(nudge);
        BigInteger laterGap = gapAt(steps, place, later, target);
        if (laterGap == null || laterGap.equals(earlierGap)) {
            return List.of();
        }
        // How far the number must move for the gap to move by one.
        BigInteger unit = nudge.divide(laterGap.subtract(earlierGap)).abs().max(BigInteger.ONE);
        for (int i = 0;
                i < ITERATIONS && laterGap != null && laterGap.signum() != 0 && !laterGap.equals(earlierGap);
                i++) {
            BigInteger next =
                    later.subtract(laterGap.multiply(later.subtract(earlier)).divide(laterGap.subtract(earlierGap)));
            earlier = later;
            earlierGap = laterGap;
            later = next;
            laterGap = gapAt(steps, place, later, target);
        }
        BigInteger root = later;
        return laterGap == null
                ? List.of(root)
                : IntStream.of(0, 1, -1, 2, -2)
                        .limit(laterGap.signum() == 0 && unit.equals(BigInteger.ONE) ? 3 : 5)
                        .mapToObj(beside -> root.add(unit.multiply(BigInteger.valueOf(beside))))
                        .toList();
    }

    /** Null if the trace no longer comes to the comparison. */
    private @Nullable BigInteger gapAt(List<Node<S>> steps, Place place, BigInteger value, Target target) {
        Node<S> at = changed(steps.get(0), place, value);
        for (int step = 1; at != null && step < steps.size(); step++) {
            at = executor.attempt(at, steps.get(step).input());
        }
        int later = 0;
        for (int back = 0; at != null && back < executor.signals.comparisons(); back++) {
            if (executor.signals.site(back) == target.comparison().site() && later++ == target.later()) {
                return executor.signals.comparison(back).gap();
            }
        }
        return null;
    }

    private @Nullable Node<S> changed(Node<S> step, Place place, BigInteger value) {
        return Repairs.admits(place.choice().domain(), value)
                ? executor.attempt(step.parent, step.input().with(place.index(), value))
                : null;
    }
}
