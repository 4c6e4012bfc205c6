package dev.chainstep.model.quorum.rules;

import dev.chainstep.model.quorum.Protocol;
import java.math.BigInteger;

/** The contracts' unsigned arithmetic. A result that {@link #overflows} is a reason for rejection. */
public final class Arithmetic {
    /** 2^96: the least amount that is no stake. */
    public static final BigInteger STAKE_LIMIT = BigInteger.ONE.shiftLeft(Protocol.STAKE_BITS);

    private static final BigInteger ALL_BIPS = BigInteger.valueOf(Protocol.ALL_BIPS);

    private Arithmetic() {}

    public static boolean overflows(BigInteger amount) {
        return amount.bitLength() > Protocol.STAKE_BITS;
    }

    /** One strategy's part of a weight: rounded down, then silently wrapped. Too large a product overflows. */
    static BigInteger term(BigInteger shares, BigInteger multiplier) {
        if (!overflows(shares) && multiplier.equals(Protocol.UNIT_MULTIPLIER)) {
            return shares;
        }
        BigInteger product = shares.multiply(multiplier);
        if (product.bitLength() > Protocol.SHARE_BITS) {
            return STAKE_LIMIT;
        }
        BigInteger term = product.divide(Protocol.UNIT_MULTIPLIER);
        return overflows(term) ? term.mod(STAKE_LIMIT) : term;
    }

    /** So many ten-thousandths of an amount. Too large a product overflows. */
    public static BigInteger bips(BigInteger amount, int bips) {
        BigInteger product = amount.multiply(BigInteger.valueOf(bips));
        return overflows(product) ? STAKE_LIMIT : product.divide(ALL_BIPS);
    }
}
