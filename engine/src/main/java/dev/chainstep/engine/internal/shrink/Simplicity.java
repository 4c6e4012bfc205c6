package dev.chainstep.engine.internal.shrink;

import com.google.common.collect.Comparators;
import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.internal.schema.Schema;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/**
 * The order in which one trace is simpler than another: by steps, then config, then slots, then arguments. Of two values
 * the one with fewer nodes is simpler, and else the one whose first differing node is lower. Every accepted change goes
 * down in this order, so shrinking ends.
 */
final class Simplicity {
    private static final Comparator<List<BigInteger>> RANKS = Comparator.<List<BigInteger>>comparingInt(List::size)
            .thenComparing(Comparators.lexicographical(Comparator.<BigInteger>naturalOrder()));

    static final Comparator<Site> OF_SITES = Comparator.comparing(site -> ranks(site, new ArrayList<>()), RANKS);

    private Simplicity() {}

    static int compare(Object config, List<Operation> steps, Object otherConfig, List<Operation> otherSteps) {
        int order = Integer.compare(steps.size(), otherSteps.size());
        order = order != 0 ? order : compare(List.of(config), List.of(otherConfig));
        order = order != 0 ? order : Long.compare(slots(steps), slots(otherSteps));
        return order != 0 ? order : compare(steps, otherSteps);
    }

    static long slots(List<Operation> operations) {
        long slots = 0;
        for (Operation operation : operations) {
            slots = ClockOperation.timeAfter(slots, operation, Outcome.OK);
        }
        return slots;
    }

    /** Roots that both lists have in one place are left out, since most are. */
    private static int compare(List<?> roots, List<?> others) {
        List<BigInteger> ranks = new ArrayList<>();
        List<BigInteger> otherRanks = new ArrayList<>();
        int first = 0;
        for (int i = 0; i < roots.size(); i++) {
            if (roots.get(i) != others.get(i)) {
                List<BigInteger> own = ranks(Site.of(roots.get(i), i), new ArrayList<>());
                List<BigInteger> other = ranks(Site.of(others.get(i), i), new ArrayList<>());
                first = first != 0 ? first : RANKS.compare(own, other);
                ranks.addAll(own);
                otherRanks.addAll(other);
            }
        }
        return ranks.size() != otherRanks.size() ? Integer.compare(ranks.size(), otherRanks.size()) : first;
    }

    /** Adds a number for each node, those at their defaults aside. */
    private static List<BigInteger> ranks(Site site, List<BigInteger> ranks) {
        if (site.shape instanceof Schema.Whole whole) {
            BigInteger distance = site.number().subtract(whole.simplest());
            BigInteger twice = distance.abs().shiftLeft(1);
            ranks.add(distance.signum() > 0 ? twice.subtract(BigInteger.ONE) : twice);
            return ranks;
        }
        List<Site> children = site.children();
        ranks.add(BigInteger.valueOf(
                site.shape instanceof Schema.Variants variants
                        ? variants.indexOf().applyAsInt(site.value)
                        : children.size()));
        for (int i = 0; i < children.size(); i++) {
            Site child = children.get(i);
            if (Shapes.defaultOf(site.shape, site.value, i)
                    .filter(fallback -> Objects.deepEquals(fallback, child.value))
                    .isEmpty()) {
                ranks(child, ranks);
            }
        }
        return ranks;
    }
}
