package dev.chainstep.evm.internal;

import dev.chainstep.evm.internal.state.BlockField;
import dev.chainstep.evm.internal.state.State;
import dev.chainstep.evm.internal.vm.Fork;
import dev.chainstep.evm.internal.word.Word;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;

/** The blobs of a transaction, by EIP-4844, and the most that it pays for a unit of their gas. */
public record Blobs(List<Word> hashes, BigInteger maxFee) {
    private static final long GAS_PER_BLOB = 1 << 17;
    private static final int KZG_VERSION = 1;

    /** The price of blob gas in a block with that much in excess. */
    public static Word baseFee(BigInteger excessGas, Fork fork) {
        BigInteger fraction = BigInteger.valueOf(fork == Fork.CANCUN ? 3_338_477 : 5_007_716);
        BigInteger sum = BigInteger.ZERO;
        BigInteger term = fraction;
        for (int i = 1; term.signum() > 0; i++) {
            sum = sum.add(term);
            term = term.multiply(excessGas).divide(fraction.multiply(BigInteger.valueOf(i)));
        }
        return Word.of(sum.divide(fraction));
    }

    BigInteger costAt(BigInteger price) {
        return price.multiply(BigInteger.valueOf(GAS_PER_BLOB * hashes.size()));
    }

    Optional<String> flaw(State state, Fork fork) {
        if (hashes.isEmpty() || hashes.size() > (fork == Fork.PRAGUE ? 9 : 6)) {
            return Optional.of("no blobs, or too many");
        } else if (hashes.stream().anyMatch(hash -> hash.toBytes()[0] != KZG_VERSION)) {
            return Optional.of("a blob's hash of an unknown version");
        } else if (maxFee.compareTo(state.get(BlockField.BLOB_BASE_FEE).toBigInteger()) < 0) {
            return Optional.of("a blob fee below the base fee");
        }
        return Optional.empty();
    }
}
