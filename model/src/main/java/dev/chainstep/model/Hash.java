package dev.chainstep.model;

import static com.google.common.base.Preconditions.checkArgument;

import java.math.BigInteger;

/** A digest of 32 bytes, written as hex. The shrinker drops and renames it as it does an {@link Id}. */
public record Hash(
        @Range(minSize = LENGTH, maxSize = LENGTH) Bytes bytes) implements Scalar, Comparable<Hash> {
    public static final int LENGTH = 32;

    public Hash {
        checkArgument(bytes.length() == LENGTH, "a hash has %s bytes, not %s", LENGTH, bytes.length());
    }

    /** From {@code 0x} and 64 hex digits, in either case. */
    public static Hash of(String hex) {
        return new Hash(Bytes.of(hex));
    }

    public static Hash of(long number) {
        return new Hash(Bytes.of(BigInteger.valueOf(number), LENGTH));
    }

    @Override
    public int compareTo(Hash other) {
        return bytes.compareTo(other.bytes);
    }

    @Override
    public String toString() {
        return bytes.toString();
    }
}
