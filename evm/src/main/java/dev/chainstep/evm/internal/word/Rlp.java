package dev.chainstep.evm.internal.word;

import static com.google.common.primitives.Bytes.concat;

/** The encoding of RLP, which is all that addresses, authorizations and the hash of logs need of it. */
public final class Rlp {
    private static final int LONGEST_SHORT = 55;

    private Rlp() {}

    public static byte[] number(Word number) {
        return string(number.toShortestBytes());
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
        byte[] length = Word.of(payload.length).toShortestBytes();
        return concat(new byte[] {(byte) (base + LONGEST_SHORT + length.length)}, length, payload);
    }
}
