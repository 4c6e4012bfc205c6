package dev.chainstep.evm.internal.instructions;

import dev.chainstep.evm.internal.vm.Frame;
import dev.chainstep.evm.internal.word.Word;

/** LT to ISZERO. */
public final class Comparison {
    private Comparison() {}

    public static void lt(long[] stack, int top) {
        int below = top - Word.LIMBS;
        put(stack, below, Word.read(stack, top).isBelow(Word.read(stack, below)));
    }

    public static void gt(long[] stack, int top) {
        int below = top - Word.LIMBS;
        put(stack, below, Word.read(stack, below).isBelow(Word.read(stack, top)));
    }

    public static void eq(long[] stack, int top) {
        int below = top - Word.LIMBS;
        put(stack, below, Word.read(stack, top).equals(Word.read(stack, below)));
    }

    public static void isZero(long[] stack, int top) {
        put(stack, top, Stack.isZero(stack, top));
    }

    static void slt(Frame frame) {
        frame.push(isSignedBelow(frame.pop(), frame.pop()) ? 1 : 0);
    }

    static void sgt(Frame frame) {
        Word a = frame.pop();
        frame.push(isSignedBelow(frame.pop(), a) ? 1 : 0);
    }

    private static boolean isSignedBelow(Word a, Word b) {
        return a.isNegative() == b.isNegative() ? a.isBelow(b) : a.isNegative();
    }

    private static void put(long[] stack, int at, boolean truth) {
        Stack.put(stack, at, truth ? 1 : 0);
    }
}
