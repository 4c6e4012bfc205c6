package dev.chainstep.evm.internal.precompiles;

import com.google.common.primitives.Longs;
import dev.chainstep.evm.internal.vm.Fork;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** 0x09: the compression function of BLAKE2b (RFC 7693), with any number of rounds, which no library offers. */
final class Blake2F implements Precompile {
    private static final int INPUT_BYTES = 213;
    private static final long[] IV = {
        0x6a09e667f3bcc908L, 0xbb67ae8584caa73bL, 0x3c6ef372fe94f82bL, 0xa54ff53a5f1d36f1L,
        0x510e527fade682d1L, 0x9b05688c2b3e6c1fL, 0x1f83d9abfb41bd6bL, 0x5be0cd19137e2179L
    };

    /** Each round's order of the message's words, a hex digit to a word. */
    private static final long[] SIGMA = {
        0x0123456789abcdefL, 0xea489fd61c02b753L, 0xb8c052fdae367194L, 0x7931dcbe265a40f8L, 0x905724afe1bc683dL,
        0x2c6a0b834d75fe19L, 0xc51fed4a0763928bL, 0xdb7ec13950f4862aL, 0x6fe9b308c2d714a5L, 0xa2847615fb9e3cd0L
    };

    @Override
    public long gas(byte[] input, Fork fork) {
        Precompiles.require(input.length == INPUT_BYTES);
        return rounds(input);
    }

    private static long rounds(byte[] input) {
        return Integer.toUnsignedLong(ByteBuffer.wrap(input).getInt());
    }

    @Override
    public byte[] output(byte[] input) {
        byte isFinal = input[INPUT_BYTES - 1];
        Precompiles.require(isFinal == 0 || isFinal == 1);
        long[] h = new long[8];
        long[] m = new long[16];
        long[] t = new long[2];
        ByteBuffer.wrap(input)
                .position(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asLongBuffer()
                .get(h)
                .get(m)
                .get(t);
        long[] v = Longs.concat(h, IV);
        v[12] ^= t[0];
        v[13] ^= t[1];
        v[14] ^= -isFinal;
        for (long round = 0, rounds = rounds(input); round < rounds; round++) {
            long order = SIGMA[(int) (round % SIGMA.length)];
            // Four columns, and then four diagonals.
            for (int i = 0; i < 8; i++, order <<= 8) {
                int slant = i / 4;
                int b = 4 + (i + slant) % 4;
                int c = 8 + (i + 2 * slant) % 4;
                int d = 12 + (i + 3 * slant) % 4;
                mix(v, i % 4, b, c, d, m[(int) (order >>> 60)], 32, 24);
                mix(v, i % 4, b, c, d, m[(int) (order >>> 56) & 0xf], 16, 63);
            }
        }
        ByteBuffer output = ByteBuffer.allocate(h.length * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        for (int i = 0; i < h.length; i++) {
            output.putLong(h[i] ^ v[i] ^ v[i + 8]);
        }
        return output.array();
    }

    private static void mix(long[] v, int a, int b, int c, int d, long word, int firstTurn, int secondTurn) {
        v[a] += v[b] + word;
        v[d] = Long.rotateRight(v[d] ^ v[a], firstTurn);
        v[c] += v[d];
        v[b] = Long.rotateRight(v[b] ^ v[c], secondTurn);
    }
}
