package dev.chainstep.evm.internal.instructions;

import dev.chainstep.evm.internal.vm.Fork;
import dev.chainstep.evm.internal.vm.Frame;
import dev.chainstep.evm.internal.vm.Halt;
import dev.chainstep.evm.internal.vm.Status;
import dev.chainstep.evm.internal.word.Word;

/** SAR, BYTE and CLZ. */
final class Bitwise {
    private Bitwise() {}

    static Word sar(long bits, Word value) {
        return value.isNegative() ? value.not().shiftRight(bits).not() : value.shiftRight(bits);
    }

    static long byteOf(long index, Word value) {
        return index < Word.BYTES
                ? value.shiftRight(8 * (Word.BYTES - 1 - index)).w0() & 0xff
                : 0;
    }

    static void clz(Frame frame) {
        if (!frame.environment.fork().isAtLeast(Fork.OSAKA)) {
            throw new Halt(Status.INVALID_OPCODE);
        }
        frame.push(Word.BITS - frame.pop().bitLength());
    }
}
