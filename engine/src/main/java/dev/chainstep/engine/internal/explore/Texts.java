package dev.chainstep.engine.internal.explore;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;

/** Texts as numbers, so that pools and comparisons carry them too. */
public final class Texts {
    public static final int LONGEST = 200;

    /** No text that fits has a greater number. */
    public static final BigInteger MOST = BigInteger.ONE.shiftLeft(Byte.SIZE * (3 * LONGEST + 1));

    private Texts() {}

    public static boolean fits(String text) {
        return text.length() <= LONGEST;
    }

    /** The mark in front keeps the number positive, and far from small amounts unless the text is empty. */
    public static BigInteger encode(String text) {
        return new BigInteger(('T' + text).getBytes(UTF_8));
    }

    /** A number that is no text's gives its digits. */
    public static String decode(BigInteger number) {
        byte[] bytes = number.toByteArray();
        return isText(number) ? new String(bytes, 1, bytes.length - 1, UTF_8) : number.toString();
    }

    static boolean isText(BigInteger number) {
        return number.toByteArray()[0] == 'T';
    }
}
