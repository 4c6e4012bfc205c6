package dev.chainstep.sut.evm;

import static com.google.common.base.Preconditions.checkArgument;

import com.esaulpaugh.headlong.abi.Address;
import dev.chainstep.evm.internal.crypto.Keccak;
import dev.chainstep.evm.internal.crypto.Secp256k1;
import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.sut.evm.internal.abi.Hex;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.bouncycastle.asn1.x9.X9ECParameters;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.signers.HMacDSAKCalculator;
import org.bouncycastle.math.ec.ECPoint;
import org.bouncycastle.math.ec.FixedPointCombMultiplier;
import org.bouncycastle.util.BigIntegers;

/** An account whose key the adapter holds. Only signing needs one: any address can send. It never shows its key. */
public final class Account {
    private static final X9ECParameters CURVE = Secp256k1.CURVE;
    private static final int FIRST_RECOVERY_ID = 27;

    private final BigInteger secret;
    private final Address address;

    private Account(BigInteger secret) {
        checkArgument(Secp256k1.isScalar(secret), "not a secp256k1 private key");
        this.secret = secret;
        address = Hex.address(Secp256k1.addressOf(timesGenerator(secret)).toBigInteger());
    }

    public static Account ofKey(BigInteger privateKey) {
        return new Account(privateKey);
    }

    /** The same account for the same name, everywhere. Anyone can work out its key. */
    public static Account named(String name) {
        return new Account(Keccak.of(("chainstep " + name).getBytes(StandardCharsets.UTF_8))
                .toBigInteger());
    }

    public Address address() {
        return address;
    }

    /** Signs a 32-byte digest as it is, by RFC 6979, for {@code ecrecover}: r, a low s, and v. */
    public byte[] sign(byte[] digest) {
        // The library's signer drops the nonce's point, and to recover v without it costs more than the signature.
        BigInteger order = CURVE.getN();
        HMacDSAKCalculator nonces = new HMacDSAKCalculator(new SHA256Digest());
        nonces.init(order, secret, digest);
        BigInteger nonce = nonces.nextK();
        ECPoint point = timesGenerator(nonce);
        BigInteger r = point.getAffineXCoord().toBigInteger().mod(order);
        BigInteger s = BigIntegers.modOddInverse(order, nonce)
                .multiply(new BigInteger(1, digest).add(r.multiply(secret)))
                .mod(order);
        BigInteger low = s.min(order.subtract(s));
        boolean odd = point.getAffineYCoord().testBitZero() == low.equals(s);
        return ByteBuffer.allocate(2 * Word.BYTES + 1)
                .put(Hex.word(r))
                .put(Hex.word(low))
                .put((byte) (FIRST_RECOVERY_ID + (odd ? 1 : 0)))
                .array();
    }

    private static ECPoint timesGenerator(BigInteger factor) {
        return new FixedPointCombMultiplier().multiply(CURVE.getG(), factor).normalize();
    }

    @Override
    public String toString() {
        return address.toString();
    }
}
