package dev.chainstep.evm.internal.precompiles;

import static com.google.common.primitives.Bytes.concat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.hash.Hashing;
import dev.chainstep.evm.internal.crypto.Bn254;
import dev.chainstep.evm.internal.crypto.G2;
import dev.chainstep.evm.internal.vm.Fork;
import dev.chainstep.evm.internal.vm.Halt;
import dev.chainstep.evm.internal.word.Word;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.interfaces.ECPublicKey;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.bouncycastle.crypto.digests.Blake2bDigest;
import org.junit.jupiter.api.Test;

class PrecompilesTest {
    private static final byte[] G = words(1, 2);
    private static final byte[] ABC = {'a', 'b', 'c'};

    @Test
    void theSignerOfTheExampleInEip155IsRecovered() {
        byte[] digest = hex("daf5a779ae972f972197303d7b574746c7ef83eadac0f2791ad23db92e4c8e53");
        byte[] signature = hex("28ef61340bd939bc2195fe537567866003e1a15d3c71ff63e1590620aa636276"
                + "67cbe9d8997f761aecb703304b3800ccf555c9f3dc64214b297fb1966a3b6d83");
        assertThat(Word.of(output(1, digest, words(27), signature)))
                .isEqualTo(Word.parse("0x9d8A62f656a8d1615C1294fd71e9CFb3E4855A4F"));
        assertThat(output(1, digest, words(29), signature)).isEmpty();
    }

    @Test
    void hashesAreThoseOfTheirStandards() {
        assertThat(output(2, ABC)).isEqualTo(Hashing.sha256().hashBytes(ABC).asBytes());
        assertThat(Word.of(output(3, ABC))).isEqualTo(Word.parse("0x8eb208f7e05d987a9b044a8e98c6b087f15a0bfc"));
    }

    @Test
    void aModularPowerCostsMoreSinceOsaka() {
        byte[] input = concat(words(1, 1, 2), new byte[] {3, 5, 0, 100});
        assertThat(output(5, input)).containsExactly(0, 43);
        assertThat(new ModExp().gas(input, Fork.PRAGUE)).isEqualTo(200);
        assertThat(new ModExp().gas(input, Fork.OSAKA)).isEqualTo(500);
        assertThatThrownBy(() -> new ModExp().gas(words(1025, 1, 1), Fork.OSAKA))
                .isInstanceOf(Halt.class);
    }

    @Test
    void multiplicationOnTheCurveIsRepeatedAdditionAndAStrayPointFails() {
        assertThat(output(7, G, words(3))).isEqualTo(output(6, G, output(6, G, G)));
        assertThatThrownBy(() -> output(6, G, words(1, 3))).isInstanceOf(Halt.class);
    }

    @Test
    void thePairingIsBilinearAndNotDegenerate() {
        assertThat(Word.of(output(8, pair(6, 35), pair(-21, 10)))).isEqualTo(Word.ONE);
        assertThat(Word.of(output(8, pair(6, 35), pair(-21, 11)))).isEqualTo(Word.ZERO);
        assertThatThrownBy(() -> output(8, G, words(1, 2, 3, 4))).isInstanceOf(Halt.class);
    }

    @Test
    void twelveRoundsOfBlake2AreItsHash() {
        Blake2bDigest digest = new Blake2bDigest();
        byte[] expected = new byte[64];
        digest.update(ABC, 0, ABC.length);
        digest.doFinal(expected, 0);
        byte[] start = hex("48c9bdf267e6096a3ba7ca8485ae67bb2bf894fe72f36e3cf1361d5f3af54fa5"
                + "d182e6ad7f520e511f6c3e2b8c68059b6bbd41fbabd9831f79217e1319cde05b");
        assertThat(output(
                        9,
                        new byte[] {0, 0, 0, 12},
                        start,
                        Arrays.copyOf(ABC, 128),
                        Arrays.copyOf(new byte[] {3}, 16),
                        new byte[] {1}))
                .isEqualTo(expected);
    }

    @Test
    void aSignatureOfTheJdkOnP256IsTakenOnlyForItsDigest() throws GeneralSecurityException {
        SecureRandom random = SecureRandom.getInstance("SHA1PRNG");
        random.setSeed(1);
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(256, random);
        KeyPair keys = generator.generateKeyPair();
        Signature signer = Signature.getInstance("NONEwithECDSAinP1363Format");
        signer.initSign(keys.getPrivate(), random);
        signer.update(words(5));
        var key = ((ECPublicKey) keys.getPublic()).getW();
        byte[] rest = concat(
                signer.sign(),
                Word.of(key.getAffineX()).toBytes(),
                Word.of(key.getAffineY()).toBytes());

        assertThat(output(0x100, words(5), rest)).isEqualTo(words(1));
        assertThat(output(0x100, words(6), rest)).isEmpty();
        assertThat(Precompiles.at(Word.of(0x100), Fork.PRAGUE)).isNull();
    }

    private static byte[] pair(long ofG1, long ofG2) {
        G2 q = G2.GENERATOR.times(BigInteger.valueOf(ofG2));
        return Stream.of(q.x().im(), q.x().re(), q.y().im(), q.y().re())
                .map(number -> Word.of(number).toBytes())
                .reduce(
                        output(
                                7,
                                G,
                                Word.of(BigInteger.valueOf(ofG1).mod(Bn254.ORDER))
                                        .toBytes()),
                        (a, b) -> concat(a, b));
    }

    private static byte[] output(int address, byte[]... input) {
        return Precompiles.at(Word.of(address), Fork.OSAKA).output(concat(input));
    }

    private static byte[] words(long... numbers) {
        return concat(Arrays.stream(numbers)
                .mapToObj(number -> Word.of(number).toBytes())
                .toArray(byte[][]::new));
    }

    private static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits);
    }
}
