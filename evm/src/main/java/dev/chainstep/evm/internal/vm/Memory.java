package dev.chainstep.evm.internal.vm;

import dev.chainstep.evm.internal.word.Word;
import java.util.Arrays;

/** A frame's memory. Every range must first have been paid for, by {@link Frame#reach}. */
public final class Memory {
    private static final int FIRST_CAPACITY = 4096;
    private static final int MOST_KEPT = 1 << 16;

    private byte[] bytes = new byte[FIRST_CAPACITY];
    private int size;

    void clear() {
        if (bytes.length > MOST_KEPT) {
            bytes = new byte[FIRST_CAPACITY];
        } else {
            Arrays.fill(bytes, 0, size, (byte) 0);
        }
        size = 0;
    }

    void growTo(int newSize) {
        if (newSize > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(newSize, bytes.length + bytes.length / 2));
        }
        size = newSize;
    }

    public int size() {
        return size;
    }

    /** Not a copy. */
    public byte[] bytes() {
        return bytes;
    }

    public byte[] read(int offset, int length) {
        return Arrays.copyOfRange(bytes, offset, offset + length);
    }

    /** Copies from a source that is followed by zeros without end. */
    public void write(int offset, byte[] source, Word from, int length) {
        int start = (int) Math.min(from.clamped(), source.length);
        int present = Math.min(length, source.length - start);
        System.arraycopy(source, start, bytes, offset, present);
        Arrays.fill(bytes, offset + present, offset + length, (byte) 0);
    }
}
