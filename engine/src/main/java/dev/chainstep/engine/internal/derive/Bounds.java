package dev.chainstep.engine.internal.derive;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.chainstep.model.internal.schema.Schema;
import java.math.BigInteger;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The least and the greatest integer that a constructor takes, found by trying it. */
record Bounds(BigInteger least, BigInteger most) {
    /** For an integer that has no bound. */
    private static final BigInteger HUGE = ONE.shiftLeft(300);

    /** Round numbers, ascending. What is allowed need not be all in one piece, as with powers of two. */
    private static final List<BigInteger> LADDER = Stream.concat(
                    IntStream.rangeClosed(0, 256)
                            .filter(n -> n <= 64 || n % 32 == 0)
                            .mapToObj(ONE::shiftLeft),
                    IntStream.rangeClosed(0, 18).mapToObj(BigInteger.TEN::pow))
            .flatMap(number -> Stream.of(number, number.negate(), ZERO))
            .distinct()
            .sorted()
            .toList();

    /** What the schema says. */
    static Bounds declared(Schema.Whole whole) {
        BigInteger least = whole.min() == null ? HUGE.negate() : whole.min();
        return new Bounds(whole.isEntity() ? least.max(ZERO) : least, whole.max() == null ? HUGE : whole.max());
    }

    /** The part of these bounds that is taken; the same if none is found. {@code known} is a number that is taken. */
    Bounds narrowed(Predicate<BigInteger> taken, @Nullable BigInteger known) {
        if (taken.test(least) && taken.test(most)) {
            return this;
        }
        List<BigInteger> found = Stream.concat(
                        Stream.concat(LADDER.stream(), Stream.of(least, most)), Stream.ofNullable(known))
                .filter(number -> least.compareTo(number) <= 0 && number.compareTo(most) <= 0 && taken.test(number))
                .sorted()
                .toList();
        return found.isEmpty()
                ? this
                : new Bounds(edge(found.get(0), least, taken), edge(found.get(found.size() - 1), most, taken));
    }

    Bounds span(Bounds other) {
        return new Bounds(least.min(other.least), most.max(other.most));
    }

    /** Whether somebody chose this bound, so that a number there is meant to work; else it is where a type ends. */
    static boolean isChosen(BigInteger bound) {
        int bits = bound.bitLength();
        return bound.abs().compareTo(HUGE) < 0
                && !((bits == Integer.SIZE - 1 || bits == Long.SIZE - 1) && (bound.bitCount() == bits));
    }

    /** Bisects between a number that is taken and a limit. */
    private static BigInteger edge(BigInteger from, BigInteger limit, Predicate<BigInteger> taken) {
        BigInteger inside = from;
        // The next rung of the ladder was refused, and is at most this far.
        BigInteger reach = from.abs().add(ONE).shiftLeft(from.bitLength() > Long.SIZE ? Integer.SIZE : 1);
        BigInteger outside = limit.min(from.add(reach)).max(from.subtract(reach));
        while (outside.subtract(inside).abs().compareTo(ONE) > 0) {
            BigInteger middle = inside.add(outside).shiftRight(1);
            if (taken.test(middle)) {
                inside = middle;
            } else {
                outside = middle;
            }
        }
        return inside;
    }
}
