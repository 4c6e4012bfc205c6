package dev.chainstep.evm.internal.crypto;

import dev.chainstep.evm.internal.word.Word;
import java.util.Arrays;
import org.bouncycastle.crypto.digests.KeccakDigest;

/** Keccak-256. An instance remembers short inputs, because contracts hash the same keys of mappings over and over. */
public final class Keccak {
    private static final int LONGEST_REMEMBERED = 256;
    private static final int MEMO_BITS = 13;

    @SuppressWarnings("ArrayRecordComponent")
    private record Known(byte[] input, Word hash) {}

    private final KeccakDigest digest = new KeccakDigest(Word.BITS);
    private final Known[] memo = new Known[1 << MEMO_BITS];

    public static Word of(byte[] input) {
        return hash(new KeccakDigest(Word.BITS), input, 0, input.length);
    }

    public Word of(byte[] bytes, int offset, int size) {
        if (size > LONGEST_REMEMBERED) {
            return hash(digest, bytes, offset, size);
        }
        int place = placeOf(bytes, offset, size);
        Known known = memo[place];
        if (known == null || !Arrays.equals(known.input, 0, known.input.length, bytes, offset, offset + size)) {
            known = new Known(Arrays.copyOfRange(bytes, offset, offset + size), hash(digest, bytes, offset, size));
            memo[place] = known;
        }
        return known.hash;
    }

    private static int placeOf(byte[] bytes, int offset, int size) {
        int mix = size;
        for (int at = offset; at < offset + size; at += Word.BYTES) {
            mix = (mix
                            + Word.read(bytes, Math.max(0, Math.min(at, offset + size - Word.BYTES)))
                                    .hashCode())
                    * 0x9e3779b1;
        }
        return mix >>> (Integer.SIZE - MEMO_BITS);
    }

    private static Word hash(KeccakDigest digest, byte[] bytes, int offset, int size) {
        byte[] hash = new byte[Word.BYTES];
        digest.update(bytes, offset, size);
        digest.doFinal(hash, 0);
        return Word.read(hash, 0);
    }
}
