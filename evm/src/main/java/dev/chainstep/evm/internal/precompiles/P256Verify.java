package dev.chainstep.evm.internal.precompiles;

import dev.chainstep.evm.internal.vm.Fork;
import dev.chainstep.evm.internal.word.Bytes;
import dev.chainstep.evm.internal.word.Word;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.crypto.params.ECDomainParameters;
import org.bouncycastle.crypto.params.ECPublicKeyParameters;
import org.bouncycastle.crypto.signers.ECDSASigner;
import org.bouncycastle.math.ec.ECPoint;

/** 0x100: checks a signature on secp256r1, by EIP-7951. */
final class P256Verify implements Precompile {
    private static final int INPUT_BYTES = 5 * Word.BYTES;

    @Override
    public long gas(byte[] input, Fork fork) {
        return 6900;
    }

    @Override
    public byte[] output(byte[] input) {
        return input.length == INPUT_BYTES && verifies(input) ? Word.ONE.toBytes() : Bytes.NONE;
    }

    private static boolean verifies(byte[] input) {
        ECDomainParameters domain = new ECDomainParameters(CustomNamedCurves.getByName("secp256r1"));
        ECDSASigner verifier = new ECDSASigner();
        try {
            ECPoint key = domain.getCurve().validatePoint(Precompiles.number(input, 3), Precompiles.number(input, 4));
            verifier.init(false, new ECPublicKeyParameters(key, domain));
        } catch (IllegalArgumentException notOnTheCurve) {
            return false;
        }
        return verifier.verifySignature(
                Bytes.slice(input, 0, Word.BYTES), Precompiles.number(input, 1), Precompiles.number(input, 2));
    }
}
