package dev.chainstep.engine.internal.explore;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.engine.internal.explore.Levers.Lever;
import dev.chainstep.engine.internal.explore.Levers.Target;
import dev.chainstep.properties.Draw;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Changes how a comparison in a late step of a trace comes out, through one choice of that step or an earlier one. */
final class Solver<S> {
    private static final int TARGETS = 12;
    private static final int TIES_TRIED = 3;
    private static final int GUARDS = 4;
    private static final int LEVERS_FOR_A_GUARD = 6;

    private final Executor<S> executor;
    private final Draw draw;
    /** By site, so that a tie which cannot be had takes ever less of the effort. */
    private final Map<Integer, Integer> failures = new HashMap<>();
    /** By the feature of a tie, how often it was aimed at. */
    private final Multiset<Long> aimed = HashMultiset.create();

    Solver(Executor<S> executor) {
        this.executor = executor;
        draw = executor.draw;
    }

    /** Aims at ties that are rare. Gives the last trace that it made. */
    @CanIgnoreReturnValue
    Node<S> tie(Node<S> end, int lastSteps) {
        List<Node<S>> path = end.path();
        Map<Target, Double> wear = new LinkedHashMap<>();
        for (Target target : targetsIn(path.subList(Math.max(1, path.size() - lastSteps), path.size()))) {
            if (target.comparison().gap().signum() != 0) {
                wear.put(target, wearOf(target.comparison()));
            }
        }
        Levers<S> levers = new Levers<>(executor, path);
        List<Lever> found = levers.on(wear.keySet().stream()
                .sorted(Comparator.comparing(wear::get))
                .limit(TARGETS)
                .toList());
        found.sort(Comparator.comparing(
                lever -> wear.getOrDefault(lever.target(), 0.0) * (lever.nudged() == null ? 4 : 1)));
        Node<S> last = end;
        Set<Target> met = new HashSet<>();
        for (Lever lever : Iterables.limit(Iterables.filter(found, each -> !met.contains(each.target())), TIES_TRIED)) {
            long tie = Signals.tieOf(lever.target().comparison());
            int ties = executor.archive.hits(tie);
            for (BigInteger value : levers.valuesFor(lever)) {
                last = Objects.requireNonNullElse(levers.pull(lever, value), last);
            }
            boolean worked = executor.archive.hits(tie) > ties;
            aimed.add(tie);
            failures.merge(lever.target().comparison().site(), 1, (failed, one) -> worked ? failed / 2 : failed + 1);
            if (worked) {
                met.add(lever.target());
            }
        }
        return last;
    }

    /**
     * Gets a rejected last step past one guard after another. Each of them may have been seen to go both ways, so no
     * feature rewards the steps between.
     */
    @CanIgnoreReturnValue
    Node<S> overcome(Node<S> rejected) {
        Set<Long> outcomes = new HashSet<>(Set.of(rejected.kind));
        Node<S> end = rejected;
        for (Node<S> earlier = null; end != earlier && !end.moved && outcomes.size() <= GUARDS; ) {
            earlier = end;
            Levers<S> levers = new Levers<>(executor, end.path());
            for (Lever lever : Iterables.limit(levers.on(targetsIn(List.of(end))), LEVERS_FOR_A_GUARD)) {
                List<BigInteger> values = levers.valuesFor(lever);
                Node<S> other = levers.pull(lever, values.get(values.size() - 1));
                if (other != null && other.depth == end.depth && isProgress(end, other) && outcomes.add(other.kind)) {
                    end = other;
                    break;
                }
            }
        }
        return end;
    }

    /** A later guard is met more seldom than an earlier one. */
    private boolean isProgress(Node<S> from, Node<S> to) {
        return to.moved || executor.archive.hits(to.kind) < 3L * executor.archive.hits(from.kind);
    }

    /** One comparison for each place and size. */
    private List<Target> targetsIn(List<Node<S>> steps) {
        Signals signals = executor.signals;
        Map<Long, Target> byTie = new LinkedHashMap<>();
        for (Node<S> step : steps) {
            Multiset<Integer> later = HashMultiset.create();
            int made = executor.attempt(step.parent, step.input()) == null ? 0 : signals.comparisons();
            for (int back = 0; back < made; back++) {
                Comparison comparison = signals.comparison(back);
                Target target = new Target(step.depth, comparison, later.add(comparison.site(), 1));
                byTie.merge(Signals.tieOf(comparison), target, (one, other) -> draw.oneIn(2) ? one : other);
            }
        }
        return new ArrayList<>(byTie.values());
    }

    /** Low for one that has seldom been a tie at the size of its sides though it can be one, and seldom been aimed at in vain. */
    private double wearOf(Comparison comparison) {
        long tie = Signals.tieOf(comparison);
        return (2.0 + failures.getOrDefault(comparison.site(), 0))
                * (1 + aimed.count(tie))
                * Math.sqrt(1.0 + executor.archive.hits(tie))
                * (executor.archive.hits(Signals.mix(comparison.site(), 0)) > 0 ? 1 : 3)
                * draw.between(4, 8);
    }
}
