package dev.chainstep.sut.evm.quorum;

import com.esaulpaugh.headlong.abi.Address;
import com.esaulpaugh.headlong.abi.Tuple;
import com.google.common.cache.CacheBuilder;
import dev.chainstep.evm.internal.crypto.Fp2;
import dev.chainstep.evm.internal.crypto.G2;
import dev.chainstep.model.Value;
import dev.chainstep.model.quorum.CurvePoint;
import dev.chainstep.model.quorum.Proof;
import dev.chainstep.model.quorum.QuorumOperation.RegisterWithChurn;
import dev.chainstep.model.quorum.QuorumOperation.Registration;
import dev.chainstep.model.quorum.Signature;
import dev.chainstep.sut.evm.Account;
import dev.chainstep.sut.evm.Call;
import dev.chainstep.sut.evm.DevChain;
import dev.chainstep.sut.evm.Result;
import dev.chainstep.sut.evm.internal.abi.Hex;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The key proofs and signatures that a registration shows. Traces ask for the same ones again and again. */
final class Credentials {
    private static final BigInteger NEVER = BigInteger.ONE.shiftLeft(256).subtract(BigInteger.ONE);
    private static final int REMEMBERED = 10_000;
    private static final Tuple ZERO_KEY = Tuple.of(
            point(CurvePoint.INFINITY),
            point(CurvePoint.INFINITY),
            Tuple.of(
                    new BigInteger[] {BigInteger.ZERO, BigInteger.ZERO},
                    new BigInteger[] {BigInteger.ZERO, BigInteger.ZERO}));

    private record KeyOffer(Address operator, long secret, Proof proof) {}

    private record Signing(Account signer, Call digest) {}

    private final DevChain chain;
    private final Middleware contracts;
    private final Cast cast;
    private final Account approver;
    private final Map<Address, CurvePoint> keyMessages = new HashMap<>();
    private final Map<KeyOffer, Tuple> keyOffers = bounded();
    private final Map<Signing, byte[]> signatures = bounded();

    Credentials(DevChain chain, Middleware contracts, Cast cast, Account approver) {
        this.chain = chain;
        this.contracts = contracts;
        this.cast = cast;
        this.approver = approver;
    }

    /** The proof, the G1 key and the G2 key. */
    Tuple key(Registration registration) {
        KeyOffer offer =
                new KeyOffer(cast.address(registration.operator()), registration.secret(), registration.keyProof());
        return offer.secret == 0 ? ZERO_KEY : keyOffers.computeIfAbsent(offer, this::prove);
    }

    /** The operator's signature for the directory. */
    Tuple consent(Registration registration, long unspentSalt) {
        Account operator = cast.account(registration.operator());
        byte[] salt = Hex.word(BigInteger.valueOf(unspentSalt));
        BigInteger expiry = expiry(registration.signature());
        Call digest = Call.to(
                contracts.directory(),
                Abi.CONSENT_DIGEST,
                operator.address(),
                contracts.serviceManager(),
                salt,
                expiry);
        return Tuple.of(sign(operator, registration.signature(), digest), salt, expiry);
    }

    /** The churn approver's signature. {@code boundId} is null before the operator's first registration. */
    Tuple approval(RegisterWithChurn churn, Tuple[] kicks, byte @Nullable [] boundId, long unusedSalt) {
        // A trace's own salts have 64 bits; the others lie above them.
        byte[] salt = Hex.word(churn.salt()
                .map(given -> new BigInteger(Long.toUnsignedString(given)))
                .getOrElse(BigInteger.valueOf(unusedSalt).setBit(Long.SIZE)));
        byte[] id = boundId != null ? boundId : idOf(churn.secret());
        BigInteger expiry = expiry(churn.approval());
        Call digest = Call.to(
                contracts.coordinator(), Abi.APPROVAL_DIGEST, cast.address(churn.operator()), id, kicks, salt, expiry);
        return Tuple.of(sign(approver, churn.approval(), digest), salt, expiry);
    }

    private Tuple prove(KeyOffer offer) {
        BigInteger secret = BigInteger.valueOf(offer.secret);
        CurvePoint message = keyMessages.computeIfAbsent(offer.operator, this::keyMessage);
        G2 g2 = G2.GENERATOR.times(secret);
        return Tuple.of(
                point(message.times(offer.proof == Proof.FORGED ? secret.add(BigInteger.ONE) : secret)),
                point(CurvePoint.ofSecret(secret)),
                Tuple.of(words(g2.x()), words(g2.y())));
    }

    private CurvePoint keyMessage(Address operator) {
        Result message = chain.call(Call.to(contracts.coordinator(), Abi.KEY_MESSAGE, operator));
        return CurvePoint.of(Value.list(Value.amount(message.number(0)), Value.amount(message.number(1))));
    }

    /** The contract is asked for the digest: that of a churn approval is not the EIP-712 encoding of its arguments. */
    private byte[] sign(Account rightful, Signature kind, Call digest) {
        Account signer = kind == Signature.FORGED ? Cast.STRANGER : rightful;
        return signatures.computeIfAbsent(
                new Signing(signer, digest),
                same -> signer.sign(chain.call(digest).bytes()));
    }

    private static BigInteger expiry(Signature kind) {
        return kind == Signature.EXPIRED ? BigInteger.ZERO : NEVER;
    }

    private static byte[] idOf(long secret) {
        return HexFormat.of()
                .parseHex(CurvePoint.ofSecret(BigInteger.valueOf(secret))
                        .hash()
                        .asText()
                        .substring(2));
    }

    private static BigInteger[] words(Fp2 number) {
        return new BigInteger[] {number.im(), number.re()};
    }

    private static Tuple point(CurvePoint point) {
        return Tuple.of(point.x(), point.y());
    }

    private static <K, V> Map<K, V> bounded() {
        return CacheBuilder.newBuilder().maximumSize(REMEMBERED).<K, V>build().asMap();
    }
}
