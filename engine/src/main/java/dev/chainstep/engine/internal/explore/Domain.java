package dev.chainstep.engine.internal.explore;

import java.math.BigInteger;
import java.util.List;

/**
 * What one choice is for.
 *
 * @param name tells it from the other choices of its step, so that it keeps its value when they change
 * @param pool choices and signalled values of one pool stand in for each other: a type of id, or an argument's name
 * @param usualLeast guesses and pools keep from here to {@code usualMost}; only a comparison takes a choice further
 * @param favourites values to try often: a default, the senders, the constants of a contract
 */
public record Domain(
        String name,
        String pool,
        Kind kind,
        BigInteger least,
        BigInteger most,
        BigInteger usualLeast,
        BigInteger usualMost,
        List<BigInteger> favourites) {
    public enum Kind {
        /** One of a few alternatives, all equally likely. */
        OPTION,
        /** The length of a list. */
        LENGTH,
        /** Names an entity. New ones are small. */
        ID,
        /** Only equality matters, as for a text, an address or a hash. New ones are the favourites. */
        TOKEN,
        /** A number of any size, mostly small. */
        AMOUNT,
        /** How much time passes. It is long only if the world asks for that. */
        TIME,
        /** A number from a range that a user chose, and so mostly uniform. */
        RANGE
    }

    public static Domain of(String name, String pool, Kind kind, BigInteger least, BigInteger most) {
        return new Domain(name, pool, kind, least, most, least, most, List.of());
    }

    /** A text or a run of bytes whose size is open. */
    public static Domain word(String name, String pool, BigInteger least) {
        return of(name, pool, Kind.TOKEN, least, Texts.MOST);
    }

    /** From 0 up to, but not including, the count. */
    public static Domain options(String name, int count) {
        return of(name, name, Kind.OPTION, BigInteger.ZERO, BigInteger.valueOf(count - 1L));
    }

    public Domain favouring(List<BigInteger> values) {
        return new Domain(name, pool, kind, least, most, usualLeast, usualMost, values);
    }

    public Domain usuallyWithin(BigInteger low, BigInteger high) {
        return new Domain(name, pool, kind, least, most, low, high, favourites);
    }

    public boolean contains(BigInteger value) {
        return least.compareTo(value) <= 0 && value.compareTo(most) <= 0;
    }

    public boolean isWord() {
        return kind == Kind.TOKEN && most.equals(Texts.MOST);
    }

    BigInteger nearest(BigInteger value) {
        return value.max(least).min(most);
    }

    boolean isUsual(BigInteger value) {
        return usualLeast.compareTo(value) <= 0 && value.compareTo(usualMost) <= 0;
    }

    /** Whether moving it a little moves what the world compares a little. */
    boolean isQuantity() {
        return kind == Kind.AMOUNT || kind == Kind.TIME || kind == Kind.RANGE;
    }
}
