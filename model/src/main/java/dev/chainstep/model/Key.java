package dev.chainstep.model;

import static java.util.Objects.requireNonNull;

import dev.chainstep.model.internal.RecentResults;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A {@code /}-separated key of an observation, held as a pattern and the numbers, addresses and hashes in it. */
public final class Key implements Comparable<Key> {
    static final long[] NO_IDS = {};

    private static final int SAFE_DIGITS = 18;

    /** Longer keys are not kept in the two tables below. */
    private static final int LONGEST_KEPT = 100;

    // The same few keys are read and written at every step.
    private static final RecentResults<String, Key> BY_TEXT = new RecentResults<>(14, Key::parse);
    private static final RecentResults<Key, String> TEXTS = new RecentResults<>(14, Key::spell);

    private final KeyPattern pattern;
    // Nearly every key has at most two ids, and one without an array is half the work to make and to compare.
    private final long first;
    private final long second;
    private final long[] rest;

    /** For each star, its text if that is hex; null if all are numbers. */
    private final @Nullable String @Nullable [] hex;

    private final int hash;

    Key(KeyPattern pattern, long first, long second, long[] rest, @Nullable String @Nullable [] hex) {
        this.hex = hex;
        this.pattern = pattern;
        this.first = first;
        this.second = second;
        this.rest = rest;
        hash = (pattern.hashCode() + hashOf(second) * 1_000_003 + (rest == NO_IDS ? 0 : Arrays.hashCode(rest) * 8191))
                        * 31
                + hashOf(first)
                + Arrays.hashCode(hex);
    }

    /** Unlike {@link Long#hashCode}, it tells apart ids that pack two equal numbers. */
    private static int hashOf(long id) {
        return (int) id + (int) (id >>> Integer.SIZE) * 0x9e3779b1;
    }

    Key(KeyPattern pattern, long[] ids, @Nullable String @Nullable [] hex) {
        this(
                pattern,
                ids.length > 0 ? ids[0] : 0,
                ids.length > 1 ? ids[1] : 0,
                ids.length > 2 ? Arrays.copyOfRange(ids, 2, ids.length) : NO_IDS,
                hex);
    }

    public static Key of(String text) {
        return text.length() <= LONGEST_KEPT ? BY_TEXT.get(text) : parse(text);
    }

    private static Key parse(String text) {
        @Nullable String[] segments = text.split("/", -1);
        long[] ids = new long[segments.length];
        @Nullable String[] hex = new String[segments.length];
        boolean anyHex = false;
        int count = 0;
        for (int i = 0; i < segments.length; i++) {
            String segment = requireNonNull(segments[i]);
            if (isId(segment)) {
                ids[count++] = Long.parseLong(segment);
                segments[i] = null;
            } else if (isHex(segment)) {
                hex[count++] = segment;
                anyHex = true;
                segments[i] = null;
            }
        }
        return new Key(
                KeyPattern.ofSegments(segments), Arrays.copyOf(ids, count), anyHex ? Arrays.copyOf(hex, count) : null);
    }

    /** Whether a star stands for it in a key's own pattern. */
    static boolean isVariable(String segment) {
        return isId(segment) || isHex(segment);
    }

    static boolean isHex(String segment) {
        return segment.length() > 2 && Bytes.isHex(segment);
    }

    static boolean isId(String segment) {
        int length = segment.length();
        if (length == 0 || length > SAFE_DIGITS + 1 || (length > 1 && segment.charAt(0) == '0')) {
            return false;
        }
        for (int i = 0; i < length; i++) {
            if (segment.charAt(i) < '0' || segment.charAt(i) > '9') {
                return false;
            }
        }
        return length <= SAFE_DIGITS || new BigInteger(segment).bitLength() < Long.SIZE;
    }

    /** This key with a star for each number, address or hash. Equal patterns are the same object. */
    public KeyPattern pattern() {
        return pattern;
    }

    /** The n-th number in the key, from 0: {@code id(1)} of {@code quorum/4/stake/7} is 7. */
    public long id(int n) {
        int star = n;
        for (int i = 0; hex != null && i < hex.length && i <= star; i++) {
            star += hex[i] == null ? 0 : 1;
        }
        return numberAt(Objects.checkIndex(star, pattern.wildcards()));
    }

    private long numberAt(int star) {
        return star == 0 ? first : star == 1 ? second : rest[star - 2];
    }

    private @Nullable String hexAt(int star) {
        return hex == null ? null : hex[star];
    }

    private String textAt(int star) {
        String text = hexAt(star);
        return text != null ? text : Long.toString(numberAt(star));
    }

    public int length() {
        return pattern.length();
    }

    /** The segment at a position, from 0. */
    public String segment(int position) {
        String literal = pattern.literal(position);
        if (literal != null) {
            return literal;
        }
        int earlierIds = 0;
        for (int i = 0; i < position; i++) {
            earlierIds += pattern.literal(i) == null ? 1 : 0;
        }
        return textAt(earlierIds);
    }

    /** Segment by segment, numbers by value and before words. */
    @Override
    public int compareTo(Key other) {
        if (pattern == other.pattern && first != other.first && hex == null && other.hex == null) {
            return Long.compare(first, other.first);
        }
        int star = 0;
        int otherStar = 0;
        for (int i = 0; i < Math.min(length(), other.length()); i++) {
            String mine = pattern.literal(i);
            String theirs = other.pattern.literal(i);
            mine = mine == null ? hexAt(star++) : mine;
            theirs = theirs == null ? other.hexAt(otherStar++) : theirs;
            int order;
            if (mine == null && theirs == null) {
                order = Long.compare(numberAt(star - 1), other.numberAt(otherStar - 1));
            } else {
                order = mine == null ? -1 : theirs == null ? 1 : mine.equals(theirs) ? 0 : mine.compareTo(theirs);
            }
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(length(), other.length());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || (other instanceof Key that && hash == that.hash && hasPartsOf(that));
    }

    private boolean hasPartsOf(Key that) {
        return pattern == that.pattern
                && first == that.first
                && second == that.second
                && Arrays.equals(rest, that.rest)
                && Arrays.equals(hex, that.hex);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return hex == null && pattern.letters() <= LONGEST_KEPT ? TEXTS.get(this) : spell();
    }

    private String spell() {
        return pattern.spell(this::textAt);
    }
}
