package dev.chainstep.evm.internal.precompiles;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.chainstep.evm.internal.vm.Fork;
import java.nio.ByteBuffer;

/** Keeps the outputs of a dear precompile, for every thread: traces check the same signatures again and again. */
final class Remembered implements Precompile {
    private static final int MOST_BYTES = 4 << 20;
    private static final int BYTES_OF_AN_ENTRY = 128;

    private final Precompile precompile;
    private final Cache<ByteBuffer, byte[]> outputs = CacheBuilder.newBuilder()
            .maximumWeight(MOST_BYTES)
            .weigher((ByteBuffer input, byte[] output) -> input.capacity() + output.length + BYTES_OF_AN_ENTRY)
            .build();

    Remembered(Precompile precompile) {
        this.precompile = precompile;
    }

    @Override
    public long gas(byte[] input, Fork fork) {
        return precompile.gas(input, fork);
    }

    @Override
    public byte[] output(byte[] input) {
        byte[] output = outputs.getIfPresent(ByteBuffer.wrap(input));
        if (output == null) {
            output = precompile.output(input);
            outputs.put(ByteBuffer.wrap(input.clone()), output);
        }
        return output.clone();
    }
}
