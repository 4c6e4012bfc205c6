package dev.chainstep.engine.internal.explore;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The size of a choice, which a rule may compare in place of its value: the bytes of a word, or the bits of an amount. */
public final class Sizes {
    /** A lesser width is met by chance. */
    private static final int NARROWEST = 16;

    private static final int WIDEST = 512;

    private Sizes() {}

    /** The choice's value at the size of the other side, and so much more; null unless its size is a side. */
    static @Nullable BigInteger meeting(Choice choice, Comparison comparison, int beside) {
        boolean isWord = choice.domain().isWord();
        BigInteger size =
                BigInteger.valueOf(isWord ? of(choice.value()) : choice.value().bitLength());
        BigInteger other = comparison.otherThan(size);
        if (!comparison.has(size) || other.bitLength() >= Short.SIZE) {
            return null;
        }
        int wanted = other.intValue() + beside;
        if (isWord) {
            return 0 <= wanted && wanted <= Texts.LONGEST ? resized(choice.value(), wanted) : null;
        }
        boolean isWidth = choice.domain().isQuantity() && size.intValue() > NARROWEST;
        return isWidth && NARROWEST < wanted && wanted <= WIDEST
                ? ONE.shiftLeft(wanted).subtract(ONE)
                : null;
    }

    /** A text or a run of bytes, cut or filled at its end. */
    public static BigInteger resized(BigInteger word, int size) {
        int more = size - of(word);
        byte[] filling = new byte[Math.max(0, more)];
        Arrays.fill(filling, (byte) 'a');
        return word.shiftLeft(Byte.SIZE * more).or(new BigInteger(1, filling));
    }

    private static int of(BigInteger word) {
        return (word.bitLength() + Byte.SIZE - 1) / Byte.SIZE - (Texts.isText(word) ? 1 : 0);
    }
}
