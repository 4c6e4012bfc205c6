package dev.chainstep.model;

import static com.google.common.base.Preconditions.checkArgument;

import dev.chainstep.model.Value.WrongValueException;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** An immutable string of bytes, written as {@code 0x} and hex digits in lower case. */
public final class Bytes implements Comparable<Bytes> {
    private final byte[] bytes;
    private final int hash;
    private Value.@Nullable Text shown;

    private Bytes(byte[] bytes) {
        this.bytes = bytes;
        hash = Arrays.hashCode(bytes);
    }

    public static Bytes of(byte... bytes) {
        return new Bytes(bytes.clone());
    }

    /** From {@code 0x} and an even number of hex digits, in either case. */
    public static Bytes of(String hex) {
        if (!isHex(hex)) {
            throw new WrongValueException("0x and an even number of hex digits", Value.of(hex));
        }
        return new Bytes(HexFormat.of().parseHex(hex, 2, hex.length()));
    }

    /** An unsigned number, most significant byte first. */
    public static Bytes of(BigInteger number, int length) {
        checkArgument(
                number.signum() >= 0 && number.bitLength() <= 8L * length, "%s does not fit %s bytes", number, length);
        byte[] signed = number.toByteArray();
        byte[] bytes = new byte[length];
        int used = Math.min(length, signed.length);
        System.arraycopy(signed, signed.length - used, bytes, length - used, used);
        return new Bytes(bytes);
    }

    /** Whether {@link #of(String)} takes it. */
    public static boolean isHex(String text) {
        boolean hex = text.length() % 2 == 0 && text.startsWith("0x");
        for (int i = 2; hex && i < text.length(); i++) {
            hex = HexFormat.isHexDigit(text.charAt(i));
        }
        return hex;
    }

    public int length() {
        return bytes.length;
    }

    public byte[] toByteArray() {
        return bytes.clone();
    }

    /** As an unsigned number, most significant byte first. */
    public BigInteger toBigInteger() {
        return new BigInteger(1, bytes);
    }

    @Override
    public int compareTo(Bytes other) {
        return Arrays.compareUnsigned(bytes, other.bytes);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || (other instanceof Bytes that && hash == that.hash && Arrays.equals(bytes, that.bytes));
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return asValue().asText();
    }

    Value asValue() {
        Value.Text text = shown;
        if (text == null) {
            text = new Value.Text("0x" + HexFormat.of().formatHex(bytes), true);
            shown = text;
        }
        return text;
    }
}
