package dev.chainstep.properties.update;

import com.google.common.math.BigIntegerMath;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.apache.commons.numbers.fraction.BigFraction;

/** A share of the total stake whose rounding up is a bar, solved for the stake that lands at a distance from it. */
record Share(BigInteger parts, BigInteger whole) {
    static final Share FINAL = new Share(BigInteger.valueOf(51), BigInteger.valueOf(100));

    static Share aboveHalf(BigFraction adversarialRatio) {
        BigInteger denominator = adversarialRatio.getDenominator().abs();
        return new Share(adversarialRatio.getNumerator().abs().add(denominator), denominator.shiftLeft(1));
    }

    /** The least support that is {@code margin} above the bar, when the rest of the stake is {@code others}. */
    BigInteger supportAt(int margin, long others) {
        BigInteger scaled = whole.multiply(BigInteger.valueOf(margin)).add(parts.multiply(BigInteger.valueOf(others)));
        return BigIntegerMath.divide(scaled, whole.subtract(parts), RoundingMode.CEILING);
    }

    /** The largest total whose bar this support is {@code margin} above. */
    BigInteger totalAt(int margin, long support) {
        return BigInteger.valueOf(support)
                .subtract(BigInteger.valueOf(margin))
                .multiply(whole)
                .divide(parts);
    }
}
