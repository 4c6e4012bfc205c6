package dev.chainstep.evm.internal.word;

import static com.google.common.primitives.Bytes.concat;

/** The encoding of RLP, which is all that addresses, authorizations and the hash of logs need of it. */
public final class Rlp {
    private static final int LONGEST_SHORT = 55;

    private Rlp() {}

    public static byte[] number(Word number) {
        return string(shortest(number));
    }

    public static byte[] string(byte[] bytes) {
        return bytes.length == 1 && bytes[0] >= 0 ? bytes : prefixed(0x80, bytes);
    }

    public static byte[] list(byte[]... encodedItems) {
        return prefixed(0xc0, concat(encodedItems));
    }

    private static byte[] prefixed(int base, byte[] payload) {
        if (payload.length <= LONGEST_SHORT) {
            return concat(new byte[] {(byte) (base + payload.length)}, payload);
        }
        byte[] length = shortest(Word.of(payload.length));
        return concat(new byte[] {(byte) (base + LONGEST_SHORT + length.length)}, length, payload);
    }

    private static byte[] shortest(Word number) {
        int size = (number.bitLength() + 7) / 8;
        return Bytes.slice(number.toBytes(), Word.BYTES - size, size);
    }
}
