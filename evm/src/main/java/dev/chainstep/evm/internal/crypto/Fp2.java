package dev.chainstep.evm.internal.crypto;

import static dev.chainstep.evm.internal.crypto.Bn254.P;

import java.math.BigInteger;

/** {@code re + im·i} over BN254's prime field, where i² = -1. Only {@link #reduced} values can be compared. */
public record Fp2(BigInteger re, BigInteger im) {
    static final Fp2 ZERO = of(BigInteger.ZERO);
    static final Fp2 ONE = of(BigInteger.ONE);

    /** The element whose sixth root makes {@link Fp12}. */
    static final Fp2 XI = new Fp2(BigInteger.valueOf(9), BigInteger.ONE);

    static Fp2 of(BigInteger re) {
        return new Fp2(re, BigInteger.ZERO);
    }

    boolean isZero() {
        return re.signum() == 0 && im.signum() == 0;
    }

    Fp2 plus(Fp2 that) {
        return new Fp2(re.add(that.re), im.add(that.im));
    }

    Fp2 minus(Fp2 that) {
        return new Fp2(re.subtract(that.re), im.subtract(that.im));
    }

    Fp2 times(Fp2 that) {
        return new Fp2(
                re.multiply(that.re).subtract(im.multiply(that.im)),
                re.multiply(that.im).add(im.multiply(that.re)));
    }

    Fp2 over(Fp2 that) {
        BigInteger norm = that.times(that.conjugate()).re;
        return times(that.conjugate()).times(of(Bn254.inverse(norm))).reduced();
    }

    Fp2 conjugate() {
        return new Fp2(re, im.negate());
    }

    Fp2 reduced() {
        return new Fp2(re.mod(P), im.mod(P));
    }

    Fp2 pow(BigInteger exponent) {
        Fp2 power = ONE;
        for (int bit = exponent.bitLength() - 1; bit >= 0; bit--) {
            power = power.times(power).times(exponent.testBit(bit) ? this : ONE).reduced();
        }
        return power;
    }
}
