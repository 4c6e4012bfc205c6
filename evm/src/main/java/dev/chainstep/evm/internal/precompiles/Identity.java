package dev.chainstep.evm.internal.precompiles;

import dev.chainstep.evm.internal.vm.Fork;
import dev.chainstep.evm.internal.word.Bytes;

/** 0x04: its input. */
final class Identity implements Precompile {
    @Override
    public long gas(byte[] input, Fork fork) {
        return 15 + 3 * Bytes.words(input.length);
    }

    @Override
    public byte[] output(byte[] input) {
        return input;
    }
}
