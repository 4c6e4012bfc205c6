package dev.chainstep.evm.internal.word;

/** Byte strings as the EVM reads them: followed by zeros without end. */
public final class Bytes {
    public static final byte[] NONE = {};

    private Bytes() {}

    public static byte[] slice(byte[] bytes, long offset, int size) {
        byte[] slice = new byte[size];
        if (offset < bytes.length) {
            System.arraycopy(bytes, (int) offset, slice, 0, Math.min(size, bytes.length - (int) offset));
        }
        return slice;
    }

    /** How many words hold that many bytes. */
    public static long words(long size) {
        return (size + Word.BYTES - 1) >>> 5;
    }
}
