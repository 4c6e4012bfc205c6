package dev.chainstep.evm.internal.instructions;

import dev.chainstep.evm.internal.word.Word;

/** PUSH, DUP and SWAP. A word is named by the place of its first limb. */
public final class Stack {
    private Stack() {}

    public static void put(long[] stack, int at, long unsigned) {
        stack[at] = unsigned;
        stack[at + 1] = 0;
        stack[at + 2] = 0;
        stack[at + 3] = 0;
    }

    public static void copy(long[] source, int from, long[] stack, int to) {
        Word.read(source, from).write(stack, to);
    }

    public static void swap(long[] stack, int a, int b) {
        Word first = Word.read(stack, a);
        copy(stack, b, stack, a);
        first.write(stack, b);
    }

    public static boolean isZero(long[] stack, int at) {
        return Word.read(stack, at).isZero();
    }

    public static long clamped(long[] stack, int at) {
        return Word.read(stack, at).clamped();
    }
}
