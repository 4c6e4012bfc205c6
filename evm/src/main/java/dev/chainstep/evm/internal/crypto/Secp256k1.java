package dev.chainstep.evm.internal.crypto;

import dev.chainstep.evm.internal.word.Word;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Optional;
import org.bouncycastle.asn1.x9.X9ECParameters;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.math.ec.ECAlgorithms;
import org.bouncycastle.math.ec.ECPoint;
import org.bouncycastle.util.BigIntegers;

/** The curve of Ethereum's accounts. */
public final class Secp256k1 {
    public static final X9ECParameters CURVE = CustomNamedCurves.getByName("secp256k1");

    private Secp256k1() {}

    public static boolean isScalar(BigInteger number) {
        return number.signum() > 0 && number.compareTo(CURVE.getN()) < 0;
    }

    public static Word addressOf(ECPoint publicKey) {
        byte[] tagged = publicKey.getEncoded(false);
        return Keccak.of(Arrays.copyOfRange(tagged, 1, tagged.length)).toAddress();
    }

    /** The address that made a signature, if any could have. */
    public static Optional<Word> signer(Word digest, boolean oddY, BigInteger r, BigInteger s) {
        if (!isScalar(r) || !isScalar(s)) {
            return Optional.empty();
        }
        byte[] compressed = BigIntegers.asUnsignedByteArray(1 + Word.BYTES, r);
        compressed[0] = (byte) (oddY ? 3 : 2);
        ECPoint nonce;
        try {
            nonce = CURVE.getCurve().decodePoint(compressed);
        } catch (IllegalArgumentException notOnTheCurve) {
            return Optional.empty();
        }
        BigInteger order = CURVE.getN();
        BigInteger inverse = BigIntegers.modOddInverseVar(order, r);
        ECPoint key = ECAlgorithms.sumOfTwoMultiplies(
                CURVE.getG(),
                digest.toBigInteger().negate().multiply(inverse).mod(order),
                nonce,
                s.multiply(inverse).mod(order));
        return key.isInfinity() ? Optional.empty() : Optional.of(addressOf(key));
    }
}
