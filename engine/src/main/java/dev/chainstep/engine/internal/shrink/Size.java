package dev.chainstep.engine.internal.shrink;

import dev.chainstep.engine.internal.run.Execution;
import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** The order in which one failing trace is simpler than another. Every accepted change lowers it, so shrinking ends. */
record Size(int steps, Weight config, long slots, Weight arguments) implements Comparable<Size> {
    private static final Comparator<Weight> WEIGHT =
            Comparator.comparingLong(Weight::nodes).thenComparing(Weight::magnitude);
    private static final Comparator<Size> ORDER = Comparator.comparingInt(Size::steps)
            .thenComparing(Size::config, WEIGHT)
            .thenComparingLong(Size::slots)
            .thenComparing(Size::arguments, WEIGHT);

    /** The nodes of a tree, those at their defaults aside, and the sum of its leaves. */
    record Weight(long nodes, BigInteger magnitude) {
        Weight plus(Weight other) {
            return new Weight(nodes + other.nodes, magnitude.add(other.magnitude));
        }
    }

    static Size of(Execution<?> run) {
        return new Size(
                run.operations().size(),
                weigh(run.testCase().config()),
                slots(run.operations()),
                weigh(run.operations()));
    }

    static long slots(List<Operation> operations) {
        long slots = 0;
        for (Operation operation : operations) {
            slots = ClockOperation.timeAfter(slots, operation, Outcome.OK);
        }
        return slots;
    }

    private static Weight weigh(Object node) {
        Weight weight = new Weight(1, magnitude(node));
        List<@Nullable Object> children = Trees.children(node);
        for (int i = 0; i < children.size(); i++) {
            Object child = children.get(i);
            if (child != null && !Site.defaultOf(node, i).equals(Optional.of(child))) {
                weight = weight.plus(weigh(child));
            }
        }
        return weight;
    }

    private static BigInteger magnitude(Object leaf) {
        if (leaf instanceof BigFraction ratio) {
            return ratio.getNumerator().abs().add(ratio.getDenominator().abs());
        }
        BigInteger number = Numbers.valueOf(leaf);
        return number != null
                ? number.abs()
                : BigInteger.valueOf(
                        leaf instanceof Enum<?> constant
                                ? constant.ordinal()
                                : leaf instanceof String text ? text.length() : leaf.equals(true) ? 1 : 0);
    }

    @Override
    public int compareTo(Size other) {
        return ORDER.compare(this, other);
    }
}
