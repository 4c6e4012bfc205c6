package dev.chainstep.evm.internal.crypto;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.bouncycastle.math.ec.ECCurve;
import org.bouncycastle.math.ec.ECPoint;
import org.bouncycastle.util.BigIntegers;

/** The curve alt_bn128 of EIP-196, and the optimal ate pairing of EIP-197. */
public final class Bn254 {
    public static final BigInteger P =
            new BigInteger("21888242871839275222246405745257275088696311157297823662689037894645226208583");
    public static final BigInteger ORDER =
            new BigInteger("21888242871839275222246405745257275088548364400416034343698204186575808495617");
    public static final ECCurve G1 = new ECCurve.Fp(P, BigInteger.ZERO, BigInteger.valueOf(3), ORDER, BigInteger.ONE);

    /** The parameter from which a BN curve's p and order are made. */
    private static final long U = 4_965_661_367_192_848_881L;

    private static final BigInteger LOOP =
            BigInteger.valueOf(U).multiply(BigInteger.valueOf(6)).add(BigInteger.TWO);

    /** Two valid points, the first of them normalized. */
    public record Pair(ECPoint p, G2 q) {}

    private Bn254() {}

    static BigInteger inverse(BigInteger number) {
        return BigIntegers.modOddInverseVar(P, number.mod(P));
    }

    /** Whether the product of the pairings is one. */
    public static boolean pairsToOne(List<Pair> pairs) {
        List<Walk> walks = new ArrayList<>();
        for (Pair pair : pairs) {
            if (!pair.p.isInfinity() && !pair.q.equals(G2.INFINITY)) {
                walks.add(new Walk(pair));
            }
        }
        Fp12 f = Fp12.ONE;
        for (int bit = LOOP.bitLength() - 2; bit >= 0; bit--) {
            f = f.squared();
            for (Walk walk : walks) {
                f = f.times(walk.add(walk.at));
                f = LOOP.testBit(bit) ? f.times(walk.add(walk.pair.q)) : f;
            }
        }
        for (Walk walk : walks) {
            G2 image = walk.pair.q.frobenius();
            f = f.times(walk.add(image)).times(walk.add(image.frobenius().negated()));
        }
        // The final exponent is (p² + 1) · (p⁴ - p² + 1) / order · (p⁶ - 1). The last factor gives one just for those
        // in Fp6.
        return toHardPart(f.frobenius().frobenius().times(f)).isInFp6();
    }

    /**
     * Raises to a multiple of (p⁴ - p² + 1) / order that is prime to the order, up to a factor in Fp6. Its digits in base p
     * are 12u³ + 12u² + 6u + 1, 12u³ + 6u² + 4u, 12u³ + 6u² + 6u and 12u³ + 6u² + 4u - 1.
     */
    private static Fp12 toHardPart(Fp12 f) {
        Fp12 to2u = f.pow(U).squared();
        Fp12 to6u = to2u.pow(3);
        Fp12 to6uu = to6u.pow(U);
        Fp12 digit2 = to6uu.squared().pow(U).times(to6uu).times(to6u);
        Fp12 digit1 = digit2.times(to2u.conjugate());
        Fp12 digit0 = digit2.times(to6uu).times(f);
        Fp12 digit3 = digit1.times(f.conjugate());
        return digit3.frobenius()
                .times(digit2)
                .frobenius()
                .times(digit1)
                .frobenius()
                .times(digit0);
    }

    /** One pair's share of Miller's loop. */
    private static final class Walk {
        final Pair pair;
        G2 at;

        Walk(Pair pair) {
            this.pair = pair;
            at = pair.q;
        }

        /** Moves on by a point, and gives the value at p of the line through the two. */
        Fp12 add(G2 point) {
            Fp2 slope = at.slopeTo(point);
            Fp2 x = Fp2.of(pair.p.getAffineXCoord().toBigInteger().negate());
            Fp2 y = Fp2.of(pair.p.getAffineYCoord().toBigInteger());
            Fp2 intercept = slope.times(at.x()).minus(at.y()).reduced();
            at = at.plus(point, slope);
            return new Fp12(List.of(y, slope.times(x).reduced(), Fp2.ZERO, intercept, Fp2.ZERO, Fp2.ZERO));
        }
    }
}
