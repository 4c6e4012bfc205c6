package dev.chainstep.evm.internal.instructions;

import dev.chainstep.evm.internal.word.Word;

/** The signed comparisons. */
final class Comparison {
    private Comparison() {}

    static Word slt(Word a, Word b) {
        return Word.of(a.isNegative() == b.isNegative() ? a.isBelow(b) : a.isNegative());
    }

    static Word sgt(Word a, Word b) {
        return slt(b, a);
    }
}
