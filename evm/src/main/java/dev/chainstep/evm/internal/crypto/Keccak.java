package dev.chainstep.evm.internal.crypto;

import dev.chainstep.evm.internal.word.Word;
import org.bouncycastle.crypto.digests.KeccakDigest;

/** Keccak-256. An instance remembers inputs of one or two words, by which contracts find the same slots over and over. */
public final class Keccak {
    private static final int MEMO_BITS = 13;

    // An entry is the input's first and last words, their hash, and the input's size.
    private static final int LAST = Word.BYTES;
    private static final int HASH = 2 * Word.BYTES;
    private static final int SIZE = 3 * Word.BYTES;
    private static final int ENTRY = SIZE + 1;

    private final KeccakDigest digest = new KeccakDigest(Word.BITS);
    private final byte[] memo = new byte[ENTRY << MEMO_BITS];

    public static Word of(byte[] input) {
        return hash(new KeccakDigest(Word.BITS), input, 0, input.length);
    }

    public Word of(byte[] bytes, int offset, int size) {
        if (size != Word.BYTES && size != 2 * Word.BYTES) {
            return hash(digest, bytes, offset, size);
        }
        Word first = Word.at(bytes, offset);
        Word last = Word.at(bytes, offset + size - Word.BYTES);
        int mix = (first.hashCode() * 0x9e3779b1 + last.hashCode()) * 0x85ebca6b;
        int entry = ENTRY * (mix >>> (Integer.SIZE - MEMO_BITS));
        if (memo[entry + SIZE] != size
                || !first.equals(Word.at(memo, entry))
                || !last.equals(Word.at(memo, entry + LAST))) {
            first.write(memo, entry);
            last.write(memo, entry + LAST);
            hash(digest, bytes, offset, size).write(memo, entry + HASH);
            memo[entry + SIZE] = (byte) size;
        }
        return Word.at(memo, entry + HASH);
    }

    private static Word hash(KeccakDigest digest, byte[] bytes, int offset, int size) {
        byte[] hash = new byte[Word.BYTES];
        digest.update(bytes, offset, size);
        digest.doFinal(hash, 0);
        return Word.at(hash, 0);
    }
}
