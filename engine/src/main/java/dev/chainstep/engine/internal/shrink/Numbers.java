package dev.chainstep.engine.internal.shrink;

import static java.util.Objects.requireNonNull;

import dev.chainstep.model.Id;
import dev.chainstep.model.Ref;
import dev.chainstep.model.internal.Records;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The integers in a tree, whatever their Java type. */
final class Numbers {
    private Numbers() {}

    static @Nullable BigInteger valueOf(Object node) {
        if (node instanceof Id id) {
            return BigInteger.valueOf(id.value());
        }
        return node instanceof BigInteger big
                ? big
                : node instanceof Long || node instanceof Integer
                        ? BigInteger.valueOf(((Number) node).longValue())
                        : null;
    }

    static boolean isQuantity(Object node) {
        return !(node instanceof Id) && valueOf(node) != null;
    }

    /** A node of the same type with another value. */
    static Object like(Object node, BigInteger value) {
        if (node instanceof Ref) {
            return new Ref(value.longValue());
        } else if (node instanceof Id) {
            Records type = Records.of(node.getClass());
            return type.create(like(requireNonNull(type.valuesOf(node)[0]), value));
        } else if (node instanceof Long) {
            return value.longValue();
        }
        return node instanceof Integer ? (Object) value.intValue() : value;
    }

    /** Lowers a number as far as the test keeps passing: to a tiny one if it can, and else by bisection. */
    static void lower(BigInteger start, Predicate<BigInteger> stillFails) {
        BigInteger sign = BigInteger.valueOf(start.signum());
        BigInteger high = start.abs();
        BigInteger low = BigInteger.ZERO;
        for (; low.compareTo(high) < 0 && low.intValue() < 4; low = low.add(BigInteger.ONE)) {
            if (stillFails.test(low.multiply(sign))) {
                return;
            }
        }
        // A number that must be just what it is shows itself here, at the cost of three tries instead of a hundred.
        Set<BigInteger> near = new TreeSet<>(
                List.of(high.shiftRight(1), high.subtract(BigInteger.TWO), high.subtract(BigInteger.ONE)));
        BigInteger floor = low;
        Optional<BigInteger> lower = near.stream()
                .filter(each -> each.compareTo(floor) >= 0 && stillFails.test(each.multiply(sign)))
                .findFirst();
        high = lower.orElse(low);
        while (low.compareTo(high) < 0) {
            boolean wide = high.bitLength() > low.bitLength() + 1;
            BigInteger middle = wide
                    ? BigInteger.ONE
                            .shiftLeft((high.bitLength() + low.bitLength()) / 2 - 1)
                            .max(low)
                    : low.add(high).shiftRight(1);
            if (stillFails.test(middle.multiply(sign))) {
                high = middle;
            } else {
                low = middle.add(BigInteger.ONE);
            }
        }
    }
}
