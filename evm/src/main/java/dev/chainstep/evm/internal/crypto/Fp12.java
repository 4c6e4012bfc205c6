package dev.chainstep.evm.internal.crypto;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A polynomial in w over {@link Fp2}, where w⁶ = ξ. Its six coefficients are reduced, and the constant comes first. */
record Fp12(List<Fp2> coefficients) {
    private static final int DEGREE = 6;

    static final Fp12 ONE = new Fp12(List.of(Fp2.ONE, Fp2.ZERO, Fp2.ZERO, Fp2.ZERO, Fp2.ZERO, Fp2.ZERO));

    private static final Fp2 GAMMA = Fp2.XI.pow(Bn254.P.divide(BigInteger.valueOf(DEGREE)));

    /** (wᵏ)ᵖ / wᵏ, for each k. */
    static final List<Fp2> FROBENIUS = Stream.iterate(
                    Fp2.ONE, power -> power.times(GAMMA).reduced())
            .limit(DEGREE)
            .toList();

    Fp12 times(Fp12 that) {
        Fp2[] product = new Fp2[2 * DEGREE];
        Arrays.fill(product, Fp2.ZERO);
        for (int j = 0; j < DEGREE; j++) {
            Fp2 factor = that.coefficients.get(j);
            for (int i = 0; i < DEGREE && !factor.isZero(); i++) {
                product[i + j] = product[i + j].plus(coefficients.get(i).times(factor));
            }
        }
        return reduce(product);
    }

    Fp12 squared() {
        Fp2[] product = new Fp2[2 * DEGREE];
        Arrays.fill(product, Fp2.ZERO);
        for (int j = 0; j < DEGREE; j++) {
            Fp2 factor = coefficients.get(j);
            Fp2 twice = factor.plus(factor);
            for (int i = 0; i <= j; i++) {
                product[i + j] = product[i + j].plus(coefficients.get(i).times(i == j ? factor : twice));
            }
        }
        return reduce(product);
    }

    private static Fp12 reduce(Fp2[] product) {
        return of(k -> product[k].plus(product[k + DEGREE].times(Fp2.XI)));
    }

    private static Fp12 of(IntFunction<Fp2> coefficient) {
        return new Fp12(IntStream.range(0, DEGREE)
                .mapToObj(k -> coefficient.apply(k).reduced())
                .toList());
    }

    /** This to the power of p⁶. It is the inverse, but for a factor in Fp6. */
    Fp12 conjugate() {
        return of(k -> k % 2 == 0 ? coefficients.get(k) : Fp2.ZERO.minus(coefficients.get(k)));
    }

    /** This to the power of p. */
    Fp12 frobenius() {
        return of(k -> coefficients.get(k).conjugate().times(FROBENIUS.get(k)));
    }

    /** Whether it equals its own power of p⁶. */
    boolean isInFp6() {
        return IntStream.of(1, 3, 5).allMatch(k -> coefficients.get(k).isZero());
    }

    Fp12 pow(long exponent) {
        Fp12 power = this;
        for (long bit = Long.highestOneBit(exponent) >> 1; bit > 0; bit >>= 1) {
            power = (exponent & bit) == 0 ? power.squared() : power.squared().times(this);
        }
        return power;
    }
}
