package dev.chainstep.sut.evm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chainstep.sut.evm.internal.abi.Hex;
import dev.chainstep.sut.evm.internal.node.Wire;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.junit.jupiter.api.Test;

class AccountTest {
    private static final Account OF_EIP_155 = Account.ofKey(new BigInteger("46".repeat(32), 16));

    @Test
    void theAddressAndSignatureAreThoseOfTheExampleInEip155() {
        byte[] signature =
                OF_EIP_155.sign(Wire.bytes("0xdaf5a779ae972f972197303d7b574746c7ef83eadac0f2791ad23db92e4c8e53"));

        assertThat(OF_EIP_155).hasToString("0x9d8A62f656a8d1615C1294fd71e9CFb3E4855A4F");
        assertThat(Hex.of(signature))
                .isEqualTo("0x28ef61340bd939bc2195fe537567866003e1a15d3c71ff63e1590620aa636276"
                        + "67cbe9d8997f761aecb703304b3800ccf555c9f3dc64214b297fb1966a3b6d83"
                        + "1b");
    }

    @Test
    void everySignatureHasALowSAndRecoversItsSigner() {
        var curve = CustomNamedCurves.getByName("secp256k1");
        BigInteger order = curve.getN();
        Account signer = Account.ofKey(BigInteger.TEN);
        for (int i = 1; i <= 16; i++) {
            BigInteger digest = BigInteger.valueOf(i);
            byte[] signature = signer.sign(Hex.word(digest));
            BigInteger r = new BigInteger(1, signature, 0, 32);
            BigInteger s = new BigInteger(1, signature, 32, 32);
            byte[] compressed = ByteBuffer.allocate(33)
                    .put((byte) (signature[64] - 27 + 2))
                    .put(Hex.word(r))
                    .array();
            var recovered = curve.getCurve()
                    .decodePoint(compressed)
                    .multiply(s)
                    .subtract(curve.getG().multiply(digest))
                    .multiply(r.modInverse(order));

            assertThat(s).isLessThanOrEqualTo(order.shiftRight(1));
            assertThat(recovered).isEqualTo(curve.getG().multiply(BigInteger.TEN));
        }
    }
}
