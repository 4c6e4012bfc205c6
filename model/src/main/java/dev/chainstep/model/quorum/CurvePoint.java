package dev.chainstep.model.quorum;

import static com.google.common.base.Preconditions.checkArgument;

import dev.chainstep.model.Value;
import dev.chainstep.model.Value.WrongValueException;
import dev.chainstep.model.internal.RecentResults;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.List;
import org.bouncycastle.crypto.digests.KeccakDigest;
import org.bouncycastle.math.ec.ECCurve;
import org.bouncycastle.math.ec.ECPoint;
import org.bouncycastle.util.BigIntegers;
import org.jspecify.annotations.Nullable;

/**
 * A point of BN254 G1, with infinity written (0,0). BouncyCastle does the arithmetic. One addition costs more than a
 * whole step, and runs meet the same few points again and again, so results are remembered within a bound.
 */
public final class CurvePoint {
    public static final CurvePoint INFINITY = new CurvePoint(BigInteger.ZERO, BigInteger.ZERO);
    public static final CurvePoint GENERATOR = new CurvePoint(BigInteger.ONE, BigInteger.TWO);

    private static final BigInteger FIELD =
            new BigInteger("21888242871839275222246405745257275088696311157297823662689037894645226208583");
    private static final BigInteger ORDER =
            new BigInteger("21888242871839275222246405745257275088548364400416034343698204186575808495617");
    private static final int COORDINATE_BYTES = 32;
    private static final int SHORT_HASH_DIGITS = 48;

    /** A cache of its own would show the search its hits and misses, and a seed would no longer decide the traces. */
    private static final int KEPT_BITS = 13;

    private static final RecentResults<BigInteger, CurvePoint> MULTIPLES =
            new RecentResults<>(KEPT_BITS, GENERATOR::times);
    private static final RecentResults<Sum, CurvePoint> SUMS =
            new RecentResults<>(KEPT_BITS, sum -> of(sum.left.onCurve().add(sum.right.onCurve())));

    private static final RecentResults<CurvePoint, CurvePoint> NEGATIONS =
            new RecentResults<>(KEPT_BITS, point -> of(point.onCurve().negate()));
    /** Every result passes through here, so that equal points are mostly one object, with one hash. */
    private static final RecentResults<Value, CurvePoint> POINTS = new RecentResults<>(KEPT_BITS, CurvePoint::parse);

    private final BigInteger x;
    private final BigInteger y;
    private final Value value;
    private final int hashCode;

    // Worked out on first use. A race only repeats the work.
    private @Nullable Value hash;
    private @Nullable Value shortHash;

    private record Sum(CurvePoint left, CurvePoint right) {}

    /** Loaded on first use, so that a trace without keys never pays for the library. */
    private static final class Library {
        static final ECCurve CURVE = new ECCurve.Fp(
                        FIELD, BigInteger.ZERO, BigInteger.valueOf(3), ORDER, BigInteger.ONE)
                .configure()
                .setCoordinateSystem(ECCurve.COORD_AFFINE)
                .create();
    }

    private CurvePoint(BigInteger x, BigInteger y) {
        this.x = x;
        this.y = y;
        value = coordinates(x, y);
        hashCode = 31 * x.hashCode() + y.hashCode();
    }

    /** The public key of a secret. */
    public static CurvePoint ofSecret(BigInteger secret) {
        return secret.signum() == 0 ? INFINITY : MULTIPLES.get(secret);
    }

    /**
     * Reads {@code [x,y]}.
     *
     * @throws WrongValueException if that is no point of the curve
     */
    public static CurvePoint of(Value coordinates) {
        try {
            return POINTS.get(coordinates);
        } catch (IllegalArgumentException e) {
            throw new WrongValueException("a point [x,y] of BN254 G1", coordinates);
        }
    }

    public BigInteger x() {
        return x;
    }

    public BigInteger y() {
        return y;
    }

    /** {@code [x,y]}, as in an observation. */
    public Value value() {
        return value;
    }

    public CurvePoint plus(CurvePoint other) {
        return this == INFINITY ? other : SUMS.get(new Sum(this, other));
    }

    public CurvePoint minus(CurvePoint other) {
        return plus(NEGATIONS.get(other));
    }

    public CurvePoint times(BigInteger factor) {
        return of(onCurve().multiply(factor));
    }

    /** Keccak-256 of x then y, as {@code 0x} and 64 hex digits: an operator's id. */
    public Value hash() {
        if (hash == null) {
            KeccakDigest keccak = new KeccakDigest(256);
            keccak.update(BigIntegers.asUnsignedByteArray(COORDINATE_BYTES, x), 0, COORDINATE_BYTES);
            keccak.update(BigIntegers.asUnsignedByteArray(COORDINATE_BYTES, y), 0, COORDINATE_BYTES);
            byte[] digest = new byte[keccak.getDigestSize()];
            keccak.doFinal(digest, 0);
            hash = Value.of("0x" + HexFormat.of().formatHex(digest));
        }
        return hash;
    }

    /** The first 24 bytes of the hash, which is what the history of an aggregate key keeps. */
    public Value shortHash() {
        if (shortHash == null) {
            shortHash = Value.of(hash().asText().substring(0, "0x".length() + SHORT_HASH_DIGITS));
        }
        return shortHash;
    }

    private static Value coordinates(BigInteger x, BigInteger y) {
        return Value.list(Value.amount(x), Value.amount(y));
    }

    private static CurvePoint parse(Value coordinates) {
        List<Value> pair = coordinates.asList();
        checkArgument(pair.size() == 2);
        CurvePoint point =
                new CurvePoint(pair.get(0).asBigInteger(), pair.get(1).asBigInteger());
        if (point.equals(INFINITY)) {
            return INFINITY;
        }
        checkArgument(point.onCurve().isValid());
        return point;
    }

    private static CurvePoint of(ECPoint point) {
        if (point.isInfinity()) {
            return INFINITY;
        }
        ECPoint affine = point.normalize();
        return POINTS.get(coordinates(
                affine.getAffineXCoord().toBigInteger(),
                affine.getAffineYCoord().toBigInteger()));
    }

    private ECPoint onCurve() {
        return this == INFINITY ? Library.CURVE.getInfinity() : Library.CURVE.createPoint(x, y);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other == this || (other instanceof CurvePoint that && x.equals(that.x) && y.equals(that.y));
    }

    @Override
    public int hashCode() {
        return hashCode;
    }

    @Override
    public String toString() {
        return value.toString();
    }
}
