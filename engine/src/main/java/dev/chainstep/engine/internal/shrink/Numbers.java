package dev.chainstep.engine.internal.shrink;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static java.math.BigInteger.ZERO;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Searches for the least number that will do. */
final class Numbers {
    static final int TINY = 4;

    private static final int LONGEST_SMALL_STRIDE = 12;
    private static final int MOST_BITS_TRIED = 16;

    private Numbers() {}

    /** Moves a number towards a goal as far as the test keeps passing, and tries each of the nearest few to the goal. */
    static void lower(BigInteger start, BigInteger goal, int few, Predicate<BigInteger> stillFails) {
        BigInteger sign = BigInteger.valueOf(start.compareTo(goal));
        Predicate<BigInteger> atDistance = distance -> stillFails.test(goal.add(distance.multiply(sign)));
        BigInteger high = start.subtract(goal).abs();
        BigInteger low = ZERO;
        for (; low.compareTo(high) < 0 && low.intValue() < few; low = low.add(ONE)) {
            if (atDistance.test(low)) {
                return;
            }
        }
        // A number that must be just what it is shows itself here, at the cost of a few tries instead of a hundred.
        BigInteger lowBits = high.bitLength() > Byte.SIZE / 2 ? high.clearBit(high.bitLength() - 1) : ZERO;
        BigInteger floor = low;
        for (BigInteger near :
                new TreeSet<>(List.of(lowBits, high.shiftRight(1), high.subtract(TWO), high.subtract(ONE)))) {
            if (near.compareTo(low) >= 0 && near.compareTo(high) < 0 && atDistance.test(near)) {
                bisect(floor, near, atDistance);
                return;
            }
            floor = floor.max(near.add(ONE));
        }
    }

    /** Takes from a number as many times as will do one of these: a small number, one of its bits, its last digit's unit. */
    static void stride(BigInteger start, Predicate<BigInteger> stillFails) {
        BigInteger unit =
                BigInteger.TEN.pow(-new BigDecimal(start).stripTrailingZeros().scale());
        Stream<BigInteger> small =
                LongStream.rangeClosed(3, LONGEST_SMALL_STRIDE).mapToObj(BigInteger::valueOf);
        Stream<BigInteger> bits = IntStream.range(0, start.bitLength())
                .filter(start::testBit)
                .limit(MOST_BITS_TRIED)
                .mapToObj(ONE::shiftLeft);
        BigInteger[] now = {start};
        Predicate<BigInteger> lowered = lower -> {
            boolean taken = lower.signum() >= 0 && stillFails.test(lower);
            now[0] = taken ? lower : now[0];
            return taken;
        };
        for (BigInteger stride :
                Stream.of(Stream.of(unit), small, bits).flatMap(each -> each).toList()) {
            BigInteger[] times = now[0].divideAndRemainder(stride);
            if (lowered.test(now[0].subtract(stride))) {
                bisect(
                        ZERO,
                        times[0].subtract(ONE),
                        fewer -> lowered.test(fewer.multiply(stride).add(times[1])));
            }
        }
    }

    /** The test has passed for {@code high}, and is taken to fail below {@code low}. */
    static void bisect(BigInteger low, BigInteger high, Predicate<BigInteger> stillFails) {
        while (low.compareTo(high) < 0) {
            boolean wide = high.bitLength() > low.bitLength() + 1;
            BigInteger middle = wide
                    ? ONE.shiftLeft((high.bitLength() + low.bitLength()) / 2 - 1)
                            .max(low)
                    : low.add(high).shiftRight(1);
            if (stillFails.test(middle)) {
                high = middle;
            } else {
                low = middle.add(ONE);
            }
        }
    }

    /** The sum as the narrowest machine word that holds both numbers would have it. */
    static BigInteger wrappedSum(BigInteger one, BigInteger other) {
        boolean signed = one.signum() < 0 || other.signum() < 0;
        int needed = Math.max(one.bitLength(), other.bitLength()) + (signed ? 1 : 0);
        int bits = Math.max(Byte.SIZE, Integer.highestOneBit(2 * needed - 1));
        BigInteger word = ONE.shiftLeft(bits);
        BigInteger sum = one.add(other).mod(word);
        return (signed || needed < bits) && sum.testBit(bits - 1) ? sum.subtract(word) : sum;
    }
}
