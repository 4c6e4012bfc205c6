package dev.chainstep.evm.internal.precompiles;

import dev.chainstep.evm.internal.vm.Fork;
import dev.chainstep.evm.internal.word.Bytes;
import dev.chainstep.evm.internal.word.Word;
import java.util.function.Supplier;
import org.bouncycastle.crypto.Digest;

/** 0x02 and 0x03: SHA-256 and RIPEMD-160. */
record Hash(Supplier<Digest> algorithm, long baseGas, long wordGas) implements Precompile {
    @Override
    public long gas(byte[] input, Fork fork) {
        return baseGas + wordGas * Bytes.words(input.length);
    }

    @Override
    public byte[] output(byte[] input) {
        Digest digest = algorithm.get();
        byte[] hash = new byte[Word.BYTES];
        digest.update(input, 0, input.length);
        digest.doFinal(hash, Word.BYTES - digest.getDigestSize());
        return hash;
    }
}
