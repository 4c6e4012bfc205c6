package dev.chainstep.evm.internal.word;

import static com.google.common.base.Preconditions.checkArgument;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.HexFormat;

/** An unsigned number of 256 bits, least significant limb first. Arithmetic wraps. An address is its low 160 bits. */
public record Word(long w0, long w1, long w2, long w3) implements Comparable<Word> {
    public static final int BYTES = 32;
    public static final int BITS = 256;
    static final int LIMBS = 4;
    public static final int ADDRESS_BYTES = 20;
    public static final Word ZERO = of(0);
    public static final Word ONE = of(1);
    public static final Word MAX = new Word(-1, -1, -1, -1);

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    public static Word of(long unsigned) {
        return new Word(unsigned, 0, 0, 0);
    }

    public static Word of(boolean truth) {
        return truth ? ONE : ZERO;
    }

    /** The low 256 bits, in two's complement. */
    public static Word of(BigInteger number) {
        return new Word(
                number.longValue(),
                number.shiftRight(64).longValue(),
                number.shiftRight(128).longValue(),
                number.shiftRight(192).longValue());
    }

    /** A big-endian number of at most 32 bytes. */
    public static Word of(byte[] bytes) {
        byte[] padded = new byte[BYTES];
        System.arraycopy(bytes, 0, padded, BYTES - bytes.length, bytes.length);
        return read(padded, 0);
    }

    /** Hex digits after {@code 0x}, of which there may be none. */
    public static Word parse(String hex) {
        checkArgument(hex.startsWith("0x") && hex.length() <= 2 + 2 * BYTES, "expected 0x and at most 64 hex digits");
        return of(HexFormat.of().parseHex((hex.length() % 2 == 0 ? "" : "0") + hex.substring(2)));
    }

    /** The 32 bytes at an offset. Those past the end are zero. */
    public static Word read(byte[] bytes, long offset) {
        boolean isThere = offset <= bytes.length - BYTES;
        return at(isThere ? bytes : Bytes.slice(bytes, offset, BYTES), isThere ? (int) offset : 0);
    }

    /** The 32 bytes at an offset, all of which are there. */
    public static Word at(byte[] bytes, int offset) {
        return new Word(
                (long) LONGS.get(bytes, offset + 24),
                (long) LONGS.get(bytes, offset + 16),
                (long) LONGS.get(bytes, offset + 8),
                (long) LONGS.get(bytes, offset));
    }

    public void write(byte[] bytes, int offset) {
        LONGS.set(bytes, offset, w3);
        LONGS.set(bytes, offset + 8, w2);
        LONGS.set(bytes, offset + 16, w1);
        LONGS.set(bytes, offset + 24, w0);
    }

    public byte[] toBytes() {
        byte[] bytes = new byte[BYTES];
        write(bytes, 0);
        return bytes;
    }

    /** With no leading zero, so none for zero. */
    public byte[] toShortestBytes() {
        int size = (bitLength() + 7) / 8;
        return Bytes.slice(toBytes(), BYTES - size, size);
    }

    public byte[] toAddressBytes() {
        return Bytes.slice(toBytes(), BYTES - ADDRESS_BYTES, ADDRESS_BYTES);
    }

    public BigInteger toBigInteger() {
        return fitsLong() ? BigInteger.valueOf(w0) : new BigInteger(1, toBytes());
    }

    public Word toAddress() {
        return new Word(w0, w1, w2 & 0xffff_ffffL, 0);
    }

    public boolean fitsLong() {
        return (w1 | w2 | w3) == 0 && w0 >= 0;
    }

    /** Its value, or {@link Long#MAX_VALUE} if that is less. */
    public long clamped() {
        return fitsLong() ? w0 : Long.MAX_VALUE;
    }

    public boolean isZero() {
        return (w0 | w1 | w2 | w3) == 0;
    }

    public boolean isNegative() {
        return w3 < 0;
    }

    public int bitLength() {
        if (w3 != 0) {
            return 256 - Long.numberOfLeadingZeros(w3);
        } else if (w2 != 0) {
            return 192 - Long.numberOfLeadingZeros(w2);
        }
        return w1 != 0 ? 128 - Long.numberOfLeadingZeros(w1) : 64 - Long.numberOfLeadingZeros(w0);
    }

    public int bitCount() {
        return Long.bitCount(w0) + Long.bitCount(w1) + Long.bitCount(w2) + Long.bitCount(w3);
    }

    public boolean testBit(int bit) {
        return ((limb(bit >> 6) >>> bit) & 1) != 0;
    }

    /** Zero outside 0 to 3. */
    long limb(int index) {
        return switch (index) {
            case 0 -> w0;
            case 1 -> w1;
            case 2 -> w2;
            case 3 -> w3;
            default -> 0;
        };
    }

    public Word plus(Word that) {
        long r0 = w0 + that.w0;
        long r1 = w1 + that.w1 + carry(w0, that.w0, r0);
        long r2 = w2 + that.w2 + carry(w1, that.w1, r1);
        return new Word(r0, r1, r2, w3 + that.w3 + carry(w2, that.w2, r2));
    }

    public Word minus(Word that) {
        long r0 = w0 - that.w0;
        long r1 = w1 - that.w1 - carry(r0, that.w0, w0);
        long r2 = w2 - that.w2 - carry(r1, that.w1, w1);
        return new Word(r0, r1, r2, w3 - that.w3 - carry(r2, that.w2, w2));
    }

    /** The carry out of an addition of a and b, and perhaps of a carry, that gave the sum. */
    private static long carry(long a, long b, long sum) {
        return ((a & b) | ((a | b) & ~sum)) >>> 63;
    }

    public Word negated() {
        return ZERO.minus(this);
    }

    public Word times(Word that) {
        Word product = times(that.w0);
        if ((that.w1 | that.w2 | that.w3) == 0) {
            return product;
        }
        return product.plus(new Word(0, w0, w1, w2).times(that.w1))
                .plus(new Word(0, 0, w0, w1).times(that.w2))
                .plus(new Word(0, 0, 0, w0 * that.w3));
    }

    private Word times(long limb) {
        return new Word(w0 * limb, w1 * limb, w2 * limb, w3 * limb)
                .plus(new Word(0, highProduct(w0, limb), highProduct(w1, limb), highProduct(w2, limb)));
    }

    private static long highProduct(long a, long b) {
        return Math.multiplyHigh(a, b) + ((a >> 63) & b) + ((b >> 63) & a);
    }

    public Word and(Word that) {
        return new Word(w0 & that.w0, w1 & that.w1, w2 & that.w2, w3 & that.w3);
    }

    public Word or(Word that) {
        return new Word(w0 | that.w0, w1 | that.w1, w2 | that.w2, w3 | that.w3);
    }

    public Word xor(Word that) {
        return new Word(w0 ^ that.w0, w1 ^ that.w1, w2 ^ that.w2, w3 ^ that.w3);
    }

    public Word not() {
        return new Word(~w0, ~w1, ~w2, ~w3);
    }

    public Word shiftLeft(long bits) {
        int limbs = (int) Math.min(bits >> 6, LIMBS);
        long a = limb(-limbs);
        long b = limb(1 - limbs);
        long c = limb(2 - limbs);
        long d = limb(3 - limbs);
        // Java takes a shift's distance modulo 64, so two shifts stand for one of 64 - bits.
        return new Word(
                a << bits, b << bits | a >>> 1 >>> ~bits, c << bits | b >>> 1 >>> ~bits, d << bits | c >>> 1 >>> ~bits);
    }

    public Word shiftRight(long bits) {
        int limbs = (int) Math.min(bits >> 6, LIMBS);
        long a = limb(limbs);
        long b = limb(limbs + 1);
        long c = limb(limbs + 2);
        long d = limb(limbs + 3);
        return new Word(
                a >>> bits | b << 1 << ~bits, b >>> bits | c << 1 << ~bits, c >>> bits | d << 1 << ~bits, d >>> bits);
    }

    public boolean isBelow(Word that) {
        if (w3 != that.w3) {
            return isBelow(w3, that.w3);
        } else if (w2 != that.w2) {
            return isBelow(w2, that.w2);
        }
        return w1 != that.w1 ? isBelow(w1, that.w1) : isBelow(w0, that.w0);
    }

    private static boolean isBelow(long a, long b) {
        return a + Long.MIN_VALUE < b + Long.MIN_VALUE;
    }

    @Override
    public int compareTo(Word that) {
        return equals(that) ? 0 : isBelow(that) ? -1 : 1;
    }

    // Written out, because a record's own go through method handles, which are slow until they are compiled.
    @Override
    public boolean equals(Object other) {
        return other instanceof Word that && w0 == that.w0 && w1 == that.w1 && w2 == that.w2 && w3 == that.w3;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(((w3 * 31 + w2) * 31 + w1) * 31 + w0);
    }

    /** As {@code 0x} and 40 digits. */
    public String toAddressString() {
        return "0x" + HexFormat.of().formatHex(toAddressBytes());
    }

    @Override
    public String toString() {
        return "0x" + toBigInteger().toString(16);
    }
}
