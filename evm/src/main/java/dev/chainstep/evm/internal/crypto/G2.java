package dev.chainstep.evm.internal.crypto;

import java.math.BigInteger;

/** An affine point of BN254's twist, y² = x³ + 3/ξ. As in the EVM, infinity is written (0, 0). */
public record G2(Fp2 x, Fp2 y) {
    public static final G2 GENERATOR = new G2(
            new Fp2(
                    new BigInteger("10857046999023057135944570762232829481370756359578518086990519993285655852781"),
                    new BigInteger("11559732032986387107991004021392285783925812861821192530917403151452391805634")),
            new Fp2(
                    new BigInteger("8495653923123431417604973247489272438418190587263600148770280649306958101930"),
                    new BigInteger("4082367875863433681332203403145435568316851327593401208105741076214120093531")));

    static final G2 INFINITY = new G2(Fp2.ZERO, Fp2.ZERO);

    private static final Fp2 THREE = Fp2.of(BigInteger.valueOf(3));
    private static final Fp2 B = THREE.over(Fp2.XI);

    /** Whether it is on the curve and in the group, where alone the Frobenius map multiplies by p (eprint 2022/352). */
    public boolean isValid() {
        return equals(GENERATOR)
                || equals(INFINITY)
                || (y.times(y).minus(x.times(x).times(x)).reduced().equals(B)
                        && frobenius().equals(times(Bn254.P.subtract(Bn254.ORDER))));
    }

    public G2 times(BigInteger factor) {
        G2 sum = INFINITY;
        for (int bit = factor.bitLength() - 1; bit >= 0; bit--) {
            sum = sum.plus(sum).plus(factor.testBit(bit) ? this : INFINITY);
        }
        return sum;
    }

    private G2 plus(G2 that) {
        if (equals(INFINITY) || that.equals(INFINITY)) {
            return equals(INFINITY) ? that : this;
        }
        return equals(that.negated()) ? INFINITY : plus(that, slopeTo(that));
    }

    G2 plus(G2 that, Fp2 slope) {
        Fp2 sumX = slope.times(slope).minus(x).minus(that.x).reduced();
        return new G2(sumX, slope.times(x.minus(sumX)).minus(y).reduced());
    }

    Fp2 slopeTo(G2 that) {
        return equals(that)
                ? x.times(x).times(THREE).over(y.plus(y))
                : that.y.minus(y).over(that.x.minus(x));
    }

    G2 negated() {
        return new G2(x, Fp2.ZERO.minus(y).reduced());
    }

    G2 frobenius() {
        return new G2(
                x.conjugate().times(Fp12.FROBENIUS.get(2)).reduced(),
                y.conjugate().times(Fp12.FROBENIUS.get(3)).reduced());
    }
}
