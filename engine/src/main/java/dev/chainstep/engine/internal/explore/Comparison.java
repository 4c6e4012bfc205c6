package dev.chainstep.engine.internal.explore;

import java.math.BigInteger;

/**
 * Two numbers that a step compared.
 *
 * @param place a hash of its site, of the branches that led there, and of whether a side is negative
 */
record Comparison(int site, long place, BigInteger left, BigInteger right) {
    boolean has(BigInteger side) {
        return left.equals(side) || right.equals(side);
    }

    BigInteger otherThan(BigInteger side) {
        return left.equals(side) ? right : left;
    }

    BigInteger gap() {
        return left.subtract(right);
    }
}
