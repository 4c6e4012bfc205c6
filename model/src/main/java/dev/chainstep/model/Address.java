package dev.chainstep.model;

import static com.google.common.base.Preconditions.checkArgument;

import java.math.BigInteger;

/** An account of 20 bytes, written as hex. The shrinker drops and renames it as it does an {@link Id}. */
public record Address(
        @Range(minSize = LENGTH, maxSize = LENGTH) Bytes bytes) implements Scalar, Comparable<Address> {
    public static final int LENGTH = 20;

    public Address {
        checkArgument(bytes.length() == LENGTH, "an address has %s bytes, not %s", LENGTH, bytes.length());
    }

    /** From {@code 0x} and 40 hex digits, in either case. */
    public static Address of(String hex) {
        return new Address(Bytes.of(hex));
    }

    public static Address of(long number) {
        return new Address(Bytes.of(BigInteger.valueOf(number), LENGTH));
    }

    @Override
    public int compareTo(Address other) {
        return bytes.compareTo(other.bytes);
    }

    @Override
    public String toString() {
        return bytes.toString();
    }
}
