package dev.chainstep.engine.internal.explore;

import dev.chainstep.properties.Draw;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds out which choices of one trace move which of its comparisons, and how far each must go for a tie. A choice that is
 * itself compared takes the value of the other side, and a quantity is moved by the secant method.
 */
final class Levers<S> {
    private static final int MOST_NUDGED = 8;
    private static final int ITERATIONS = 5;

    /** A comparison in a step, and how many at its site come after it there. */
    record Target(int step, Comparison comparison, int later) {}

    /** One choice of the trace. */
    record Place(int step, int index, Choice choice) {}

    /** The gap of a comparison at some value of a choice. */
    record Point(BigInteger value, BigInteger gap) {}

    /** @param nudged null if the choice is itself a side */
    record Lever(Place place, Target target, @Nullable Point nudged) {}

    private final Executor<S> executor;
    private final List<Node<S>> path;
    private final Draw draw;

    Levers(Executor<S> executor, List<Node<S>> path) {
        this.executor = executor;
        this.path = path;
        draw = executor.draw;
    }

    /** In a random order. */
    List<Lever> on(List<Target> targets) {
        List<Lever> levers = new ArrayList<>();
        int nudges = MOST_NUDGED;
        for (Place place : targets.isEmpty() ? List.<Place>of() : draw.shuffled(places())) {
            if (!place.choice.domain().isQuantity()) {
                targets.stream()
                        .filter(target -> target.step >= place.step && target.comparison.has(place.choice.value()))
                        .forEach(target -> levers.add(new Lever(place, target, null)));
            } else if (nudges-- > 0) {
                BigInteger value = nudged(place.choice);
                gapsAt(place, value, targets).forEach((target, gap) -> {
                    if (!gap.equals(target.comparison.gap())) {
                        levers.add(new Lever(place, target, new Point(value, gap)));
                    }
                });
            }
        }
        return draw.shuffled(levers);
    }

    private List<Place> places() {
        List<Place> places = new ArrayList<>();
        for (Node<S> step : path) {
            List<Choice> choices = step.input().choices();
            for (int i = 0; i < choices.size(); i++) {
                if (choices.get(i).domain().kind() != Domain.Kind.OPTION) {
                    places.add(new Place(step.depth, i, choices.get(i)));
                }
            }
        }
        return places;
    }

    /** Now and then by much, since a division may swallow a small change. */
    private BigInteger nudged(Choice choice) {
        BigInteger value = choice.value();
        if (choice.domain().kind() == Domain.Kind.AMOUNT && draw.percent(25)) {
            return choice.domain()
                    .usualMost()
                    .shiftRight(draw.below(1 + choice.domain().usualMost().bitLength() / 2));
        }
        BigInteger nudge = draw.oneIn(2) && value.bitLength() < 12
                ? BigInteger.ONE
                : value.abs().shiftRight(4).add(BigInteger.valueOf(1 + draw.below(3)));
        return choice.domain().contains(value.add(nudge)) ? value.add(nudge) : value.subtract(nudge);
    }

    /** The values at and beside the tie, and last one well past it, where a trace stays on that side when it is changed. */
    List<BigInteger> valuesFor(Lever lever) {
        Comparison comparison = lever.target.comparison;
        Domain domain = lever.place.choice.domain();
        Point first = new Point(lever.place.choice.value(), comparison.gap());
        Point earlier = first;
        Point later = lever.nudged;
        if (later == null) {
            // It may equal that side by chance, and an id must not become a slot or an amount for that.
            BigInteger other = comparison.otherThan(first.value);
            boolean ties = BigInteger.ZERO.equals(
                    gapsAt(lever.place, other, List.of(lever.target)).get(lever.target));
            return List.of(ties || first.gap.signum() == 0 || Repairs.isHarmless(other) ? other : first.value);
        } else if (first.gap.signum() == 0) {
            return List.of(later.value);
        }
        // How far the number must move for the gap to move by one.
        BigInteger unit = later.value
                .subtract(first.value)
                .divide(later.gap.subtract(first.gap))
                .abs()
                .max(BigInteger.ONE);
        for (int i = 0; i < ITERATIONS && later.gap.signum() != 0 && !later.gap.equals(earlier.gap); i++) {
            BigInteger next = later.value.subtract(
                    later.gap.multiply(later.value.subtract(earlier.value)).divide(later.gap.subtract(earlier.gap)));
            BigInteger gap = gapsAt(lever.place, next, List.of(lever.target)).get(lever.target);
            if (gap == null) {
                return List.of(domain.nearest(next));
            }
            earlier = later;
            later = new Point(next, gap);
        }
        BigInteger root = later.value;
        List<BigInteger> values = new ArrayList<>();
        IntStream.of(0, 1, -1, 2, -2)
                .limit(later.gap.signum() == 0 && unit.equals(BigInteger.ONE) ? 3 : 5)
                .forEach(beside -> values.add(root.add(unit.multiply(BigInteger.valueOf(beside)))));
        values.add(domain.nearest(root.add(root.subtract(first.value))));
        return values;
    }

    /** Keeps the trace with this value in its place; null if the step does not take it. */
    @Nullable
    Node<S> pull(Lever lever, BigInteger value) {
        Node<S> first = changed(lever.place, value);
        Node<S> at = first == null ? null : executor.keep(first);
        for (int step = lever.place.step + 1; at != null && step < path.size(); step++) {
            Node<S> next = after(at, step, lever.place, value);
            at = next == null ? at : executor.keep(next);
        }
        return at;
    }

    /** For those of the targets that the trace still comes to. */
    private Map<Target, BigInteger> gapsAt(Place place, BigInteger value, List<Target> targets) {
        Map<Target, BigInteger> gaps = new LinkedHashMap<>();
        int last = targets.stream().mapToInt(Target::step).max().orElse(0);
        Node<S> at = changed(place, value);
        for (int step = place.step; at != null; ) {
            for (Target target : targets) {
                int back = target.step == step ? executor.signals.find(target.comparison.site(), target.later) : -1;
                if (back >= 0) {
                    gaps.put(target, executor.signals.comparison(back).gap());
                }
            }
            at = ++step <= last ? after(at, step, place, value) : null;
        }
        return gaps;
    }

    private @Nullable Node<S> after(Node<S> at, int step, Place place, BigInteger value) {
        return executor.retry(at, path.get(step), input -> input.renaming(place.choice, value));
    }

    private @Nullable Node<S> changed(Place place, BigInteger value) {
        Node<S> step = path.get(place.step);
        return Repairs.admits(place.choice.domain(), value)
                ? executor.attempt(step.parent, step.input().with(place.index, value))
                : null;
    }
}
