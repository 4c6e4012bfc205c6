package dev.chainstep.evm.internal.crypto;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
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
        return new Fp12(IntStream.range(0, DEGREE)
                .mapToObj(
                        k -> product[k].plus(product[k + DEGREE].times(Fp2.XI)).reduced())
                .toList());
    }

    /** This to the power of p. */
    Fp12 frobenius() {
        return new Fp12(IntStream.range(0, DEGREE)
                .mapToObj(k ->
                        coefficients.get(k).conjugate().times(FROBENIUS.get(k)).reduced())
                .toList());
    }

    /** Whether it equals its own power of p⁶. */
    boolean isInFp6() {
        return IntStream.of(1, 3, 5).allMatch(k -> coefficients.get(k).isZero());
    }

    /** Takes the exponent's four digits in base p together, since a power of p is nearly free. */
    Fp12 pow(BigInteger belowP4) {
        BigInteger[] digits = new BigInteger[4];
        Fp12[] products = new Fp12[1 << digits.length];
        products[0] = ONE;
        Fp12 base = this;
        for (int i = 0; i < digits.length; i++, base = base.frobenius()) {
            digits[i] = belowP4.divide(Bn254.P.pow(i)).mod(Bn254.P);
            for (int lower = 0; lower < 1 << i; lower++) {
                products[1 << i | lower] = base.times(products[lower]);
            }
        }
        Fp12 power = ONE;
        for (int bit = Bn254.P.bitLength() - 1; bit >= 0; bit--) {
            int chosen = 0;
            for (int i = 0; i < digits.length; i++) {
                chosen |= digits[i].testBit(bit) ? 1 << i : 0;
            }
            power = power.times(power).times(products[chosen]);
        }
        return power;
    }
}
