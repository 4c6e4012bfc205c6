package dev.chainstep.engine.internal.explore;

import dev.chainstep.properties.Draw;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Moves one number of a trace until a comparison in that step or a later one is a tie, by the secant method. */
final class Solver<S> {
    private static final int ITERATIONS = 4;

    /** A comparison in a trace: how many steps after the number, where in the code, and which there from the last. */
    private record Place(int step, int site, int occurrence) {}

    private final Executor<S> executor;
    private final Draw draw;

    Solver(Executor<S> executor) {
        this.executor = executor;
        draw = executor.draw;
    }

    /** Where a late step compares what an earlier one chose, gives that choice the value of the other side. */
    void substitute(List<Node<S>> path) {
        Node<S> late = path.get(path.size() - 1 - draw.below(draw.oneIn(3) ? path.size() - 1 : 1));
        if (executor.attempt(late.parent, late.input()) == null) {
            return;
        }
        Comparison target = null;
        for (int tries = Math.min(6, executor.signals.comparisons()); tries > 0; tries--) {
            Comparison rival = executor.signals.comparison(draw.below(executor.signals.comparisons()));
            if (rival.gap().signum() != 0 && (target == null || ties(rival.site()) < ties(target.site()))) {
                target = rival;
            }
        }
        List<int[]> matches = new ArrayList<>();
        for (int step = 0; target != null && step <= late.depth; step++) {
            List<Choice> choices = path.get(step).input().choices();
            for (int i = 0; i < choices.size(); i++) {
                Choice choice = choices.get(i);
                boolean isCompared = choice.value().equals(target.left()) || choice.value().equals(target.right());
                if (isCompared && choice.domain().kind() != Domain.Kind.OPTION && choice.domain().kind() != Domain.Kind.TIME) {
                    matches.add(new int[] {step, i});
                }
            }
        }
        for (int tries = Math.min(3, matches.size()); target != null && tries > 0; tries--) {
            int[] match = Archive.takeOut(matches, draw.below(matches.size()));
            Node<S> step = path.get(match[0]);
            boolean isLeft = step.input().choices().get(match[1]).value().equals(target.left());
            Node<S> first = changed(step, match[1], isLeft ? target.right() : target.left());
            if (first != null && first.kind == step.kind) {
                executor.append(executor.keep(first), path.subList(step.depth + 1, path.size()));
            }
        }
    }

    void solve(List<Node<S>> path) {
        for (int tries = 0; tries < 16; tries++) {
            int step = draw.oneIn(4) ? 0 : draw.oneIn(4) ? path.size() - 1 : draw.below(path.size());
            Input input = path.get(step).input();
            int index =
                    input.choices().isEmpty() ? -1 : draw.below(input.choices().size());
            if (index >= 0
                    && input.choices().get(index).domain().isQuantity()
                    && (input.action() != executor.world.clock() || step == 0 || draw.oneIn(3))) {
                solve(path.subList(step, path.size()), index);
                return;
            }
        }
    }

    private void solve(List<Node<S>> steps, int index) {
        Choice choice = steps.get(0).input().choices().get(index);
        BigInteger earlier = choice.value();
        BigInteger nudge = earlier.abs().shiftRight(4).add(BigInteger.valueOf(1 + draw.below(3)));
        BigInteger later = choice.domain().contains(earlier.add(nudge)) ? earlier.add(nudge) : earlier.subtract(nudge);
        Map<Place, BigInteger> before = gaps(steps, index, earlier, null);
        Map<Place, BigInteger> after = gaps(steps, index, later, null);
        Place target = rarestTie(before, after);
        BigInteger earlierGap = before.get(target);
        BigInteger laterGap = after.get(target);
        if (target == null || earlierGap == null || laterGap == null) {
            return;
        }
        // How far the number must move for the gap to move by one.
        BigInteger unit = nudge.divide(laterGap.subtract(earlierGap)).abs().max(BigInteger.ONE);
        List<Node<S>> needed = steps.subList(0, target.step() + 1);
        for (int i = 0;
                i < ITERATIONS && laterGap != null && laterGap.signum() != 0 && !laterGap.equals(earlierGap);
                i++) {
            BigInteger next =
                    later.subtract(laterGap.multiply(later.subtract(earlier)).divide(laterGap.subtract(earlierGap)));
            earlier = later;
            earlierGap = laterGap;
            later = next;
            laterGap = gaps(needed, index, later, target).get(target);
        }
        for (int beside : new int[] {0, 1, -1, 2, -2}) {
            Node<S> first = changed(steps.get(0), index, later.add(unit.multiply(BigInteger.valueOf(beside))));
            if (first != null) {
                executor.append(executor.keep(first), steps.subList(1, steps.size()));
            }
        }
    }

    /** Of the comparisons that the number moves, one whose site has seldom been a tie. */
    private @Nullable Place rarestTie(Map<Place, BigInteger> before, Map<Place, BigInteger> after) {
        Map<Integer, Place> bySite = new LinkedHashMap<>();
        before.forEach((place, gap) -> {
            if (!gap.equals(after.getOrDefault(place, gap)) && (!bySite.containsKey(place.site()) || draw.oneIn(2))) {
                bySite.put(place.site(), place);
            }
        });
        if (bySite.isEmpty()) {
            return null;
        }
        List<Place> moved = new ArrayList<>(bySite.values());
        Place one = draw.oneOf(moved);
        Place other = draw.oneOf(moved);
        return ties(one.site()) <= ties(other.site()) ? one : other;
    }

    private int ties(int site) {
        return executor.archive.hits(Signals.tieAt(site));
    }

    /** The gap of each comparison when the number has this value, or only of those in the step of one that is wanted. */
    private Map<Place, BigInteger> gaps(List<Node<S>> steps, int index, BigInteger value, @Nullable Place wanted) {
        Map<Place, BigInteger> gaps = new LinkedHashMap<>();
        Node<S> at = changed(steps.get(0), index, value);
        for (int step = 0; at != null; step++) {
            if (wanted == null || wanted.step() == step) {
                Map<Integer, Integer> occurrences = new HashMap<>();
                for (int back = 0; back < executor.signals.comparisons(); back++) {
                    Comparison comparison = executor.signals.comparison(back);
                    int occurrence = occurrences.merge(comparison.site(), 1, Integer::sum);
                    gaps.put(new Place(step, comparison.site(), occurrence), comparison.gap());
                }
            }
            at = step + 1 < steps.size()
                    ? executor.attempt(at, steps.get(step + 1).input())
                    : null;
        }
        return gaps;
    }

    private @Nullable Node<S> changed(Node<S> step, int index, BigInteger value) {
        return Repairs.admits(step.input().choices().get(index).domain(), value)
                ? executor.attempt(step.parent, step.input().with(index, value))
                : null;
    }
}
