package dev.chainstep.evm.internal.code;

import dev.chainstep.evm.internal.word.Word;
import org.jspecify.annotations.Nullable;

/** Holds a word by value, so that the words which pass through a compiled step are never allocated. */
public final class Register {
    /** What it holds for ever, if anything. */
    final @Nullable Word constant;

    private long w0;
    private long w1;
    private long w2;
    private long w3;

    Register() {
        constant = null;
    }

    Register(Word constant) {
        this.constant = constant;
        set(constant);
    }

    public Word get() {
        return new Word(w0, w1, w2, w3);
    }

    public void set(Word word) {
        w0 = word.w0();
        w1 = word.w1();
        w2 = word.w2();
        w3 = word.w3();
    }

    public void set(boolean truth) {
        set(Word.of(truth ? 1 : 0));
    }
}
