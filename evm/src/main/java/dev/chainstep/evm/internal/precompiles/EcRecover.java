package dev.chainstep.evm.internal.precompiles;

import dev.chainstep.evm.internal.crypto.Secp256k1;
import dev.chainstep.evm.internal.vm.Fork;
import dev.chainstep.evm.internal.word.Bytes;
import dev.chainstep.evm.internal.word.Word;

/** 0x01: the address that signed a digest. */
final class EcRecover implements Precompile {
    @Override
    public long gas(byte[] input, Fork fork) {
        return 3000;
    }

    @Override
    public byte[] output(byte[] input) {
        long v = Word.read(input, Word.BYTES).clamped();
        if (v != 27 && v != 28) {
            return Bytes.NONE;
        }
        return Secp256k1.signer(
                        Word.read(input, 0), v == 28, Precompiles.number(input, 2), Precompiles.number(input, 3))
                .map(Word::toBytes)
                .orElse(Bytes.NONE);
    }
}
