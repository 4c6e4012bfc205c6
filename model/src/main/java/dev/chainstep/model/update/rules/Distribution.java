package dev.chainstep.model.update.rules;

import com.google.common.math.LongMath;
import dev.chainstep.model.IdMap;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.apache.commons.numbers.fraction.BigFraction;

/** The stake of one role, by participant, and the thresholds that its total gives. */
public record Distribution(IdMap<Long> amounts, long total, long threshold, long finalThreshold) {
    private static final long FINAL_PERCENT = 51;

    static Distribution of(IdMap<Long> amounts, BigFraction adversarialRatio) {
        return of(amounts, amounts.sum((who, amount) -> amount), adversarialRatio);
    }

    private static Distribution of(IdMap<Long> amounts, long total, BigFraction adversarialRatio) {
        BigInteger whole = adversarialRatio.getDenominator().abs();
        BigInteger onePlusRatio = whole.add(adversarialRatio.getNumerator().abs());
        BigInteger[] half = onePlusRatio.multiply(BigInteger.valueOf(total)).divideAndRemainder(whole.shiftLeft(1));
        long threshold = half[0].longValueExact() + half[1].signum();
        // Hundreds first, because 51 times a total can pass 2^63.
        long finalThreshold =
                total / 100 * FINAL_PERCENT + LongMath.divide(total % 100 * FINAL_PERCENT, 100, RoundingMode.CEILING);
        return new Distribution(amounts, total, threshold, finalThreshold);
    }

    public long stakeOf(long who) {
        Long amount = amounts.get(who);
        return amount == null ? 0 : amount;
    }

    /** The most that a participant can have while the total stays below 2^63. */
    public long roomFor(long who) {
        return Long.MAX_VALUE - (total - stakeOf(who));
    }

    Distribution with(long who, long amount, BigFraction adversarialRatio) {
        return of(amounts.put(who, amount), total - stakeOf(who) + amount, adversarialRatio);
    }
}
