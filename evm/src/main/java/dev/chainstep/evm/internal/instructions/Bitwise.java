package dev.chainstep.evm.internal.instructions;

import dev.chainstep.evm.internal.vm.Fork;
import dev.chainstep.evm.internal.vm.Frame;
import dev.chainstep.evm.internal.vm.Halt;
import dev.chainstep.evm.internal.vm.Status;
import dev.chainstep.evm.internal.word.Word;

/** AND to CLZ. */
public final class Bitwise {
    private Bitwise() {}

    public static void and(long[] stack, int top) {
        int below = top - Word.LIMBS;
        Word.read(stack, top).and(Word.read(stack, below)).write(stack, below);
    }

    static void or(Frame frame) {
        frame.push(frame.pop().or(frame.pop()));
    }

    static void shl(Frame frame) {
        long bits = frame.popClamped();
        frame.push(frame.pop().shiftLeft(bits));
    }

    static void shr(Frame frame) {
        long bits = frame.popClamped();
        frame.push(frame.pop().shiftRight(bits));
    }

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
