package dev.chainstep.evm.internal.precompiles;

import static com.google.common.math.LongMath.saturatedAdd;
import static com.google.common.math.LongMath.saturatedMultiply;

import dev.chainstep.evm.internal.vm.Fork;
import dev.chainstep.evm.internal.vm.UnsupportedException;
import dev.chainstep.evm.internal.word.Bytes;
import dev.chainstep.evm.internal.word.Word;
import java.math.BigInteger;
import org.bouncycastle.util.BigIntegers;

/** 0x05: a power under a modulus. Priced by EIP-2565, and since Osaka by EIP-7883 within the bounds of EIP-7823. */
final class ModExp implements Precompile {
    private static final int HEADER = 3 * Word.BYTES;
    private static final int LONGEST_IN_OSAKA = 1024;

    private record Sizes(long base, long exponent, long modulus) {
        Sizes(byte[] input) {
            this(
                    Word.read(input, 0).clamped(),
                    Word.read(input, Word.BYTES).clamped(),
                    Word.read(input, 2 * Word.BYTES).clamped());
        }
    }

    @Override
    public long gas(byte[] input, Fork fork) {
        Sizes sizes = new Sizes(input);
        boolean osaka = fork.isAtLeast(Fork.OSAKA);
        long longest = Math.max(sizes.base, sizes.modulus);
        Precompiles.require(!osaka || Math.max(longest, sizes.exponent) <= LONGEST_IN_OSAKA);
        long limbs = (longest + 7) >>> 3;
        long square = saturatedMultiply(limbs, limbs);
        int headSize = (int) Math.min(sizes.exponent, Word.BYTES);
        Word head = Word.of(Bytes.slice(input, saturatedAdd(HEADER, sizes.base), headSize));
        long tail = saturatedMultiply(osaka ? 16 : 8, sizes.exponent - headSize);
        long iterations = Math.max(1, saturatedAdd(tail, Math.max(0, head.bitLength() - 1)));
        if (osaka) {
            return Math.max(500, (longest <= Word.BYTES ? 16 : 2 * square) * iterations);
        }
        long work = saturatedMultiply(square, iterations);
        return work == Long.MAX_VALUE ? work : Math.max(200, work / 3);
    }

    @Override
    public byte[] output(byte[] input) {
        Sizes sizes = new Sizes(input);
        if (sizes.modulus == 0) {
            return Bytes.NONE;
        }
        BigInteger modulus = number(input, HEADER + sizes.base + sizes.exponent, sizes.modulus);
        BigInteger power = modulus.signum() == 0
                ? modulus
                : number(input, HEADER, sizes.base).modPow(number(input, HEADER + sizes.base, sizes.exponent), modulus);
        return BigIntegers.asUnsignedByteArray((int) sizes.modulus, power);
    }

    private static BigInteger number(byte[] input, long offset, long size) {
        if (size > Integer.MAX_VALUE / Byte.SIZE) {
            throw new UnsupportedException("a modular power of numbers with more than 2^31 bits");
        }
        return new BigInteger(1, Bytes.slice(input, offset, (int) size));
    }
}
