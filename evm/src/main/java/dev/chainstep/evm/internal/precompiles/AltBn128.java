package dev.chainstep.evm.internal.precompiles;

import static com.google.common.primitives.Bytes.concat;

import dev.chainstep.evm.internal.crypto.Bn254;
import dev.chainstep.evm.internal.crypto.Fp2;
import dev.chainstep.evm.internal.crypto.G2;
import dev.chainstep.evm.internal.vm.Fork;
import dev.chainstep.evm.internal.word.Word;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import org.bouncycastle.math.ec.ECPoint;

/** 0x06 to 0x08: addition, multiplication and the pairing check on BN254, priced by EIP-1108. */
enum AltBn128 implements Precompile {
    ADD,
    MULTIPLY,
    PAIRING;

    private static final int WORDS_OF_A_PAIR = 6;
    private static final int BYTES_OF_A_PAIR = WORDS_OF_A_PAIR * Word.BYTES;

    @Override
    public long gas(byte[] input, Fork fork) {
        return switch (this) {
            case ADD -> 150;
            case MULTIPLY -> 6000;
            case PAIRING -> 45_000 + 34_000L * (input.length / BYTES_OF_A_PAIR);
        };
    }

    @Override
    public byte[] output(byte[] input) {
        return switch (this) {
            case ADD -> encode(g1(input, 0).add(g1(input, 2)));
            case MULTIPLY ->
                encode(g1(input, 0).multiply(Precompiles.number(input, 2).mod(Bn254.ORDER)));
            case PAIRING -> Word.of(Bn254.pairsToOne(pairs(input))).toBytes();
        };
    }

    private static List<Bn254.Pair> pairs(byte[] input) {
        Precompiles.require(input.length % BYTES_OF_A_PAIR == 0);
        return IntStream.range(0, input.length / BYTES_OF_A_PAIR)
                .map(pair -> pair * WORDS_OF_A_PAIR)
                .mapToObj(index -> new Bn254.Pair(g1(input, index), g2(input, index + 2)))
                .toList();
    }

    private static ECPoint g1(byte[] input, int index) {
        BigInteger x = coordinate(input, index);
        BigInteger y = coordinate(input, index + 1);
        ECPoint point = x.signum() == 0 && y.signum() == 0 ? Bn254.G1.getInfinity() : Bn254.G1.createPoint(x, y);
        Precompiles.require(point.isValid());
        return point;
    }

    private static G2 g2(byte[] input, int index) {
        G2 point = new G2(
                new Fp2(coordinate(input, index + 1), coordinate(input, index)),
                new Fp2(coordinate(input, index + 3), coordinate(input, index + 2)));
        Precompiles.require(point.isValid());
        return point;
    }

    private static BigInteger coordinate(byte[] input, int index) {
        BigInteger number = Precompiles.number(input, index);
        Precompiles.require(number.compareTo(Bn254.P) < 0);
        return number;
    }

    private static byte[] encode(ECPoint point) {
        ECPoint affine = point.normalize();
        return affine.isInfinity()
                ? new byte[2 * Word.BYTES]
                : concat(
                        affine.getAffineXCoord().getEncoded(),
                        affine.getAffineYCoord().getEncoded());
    }
}
