package dev.chainstep.engine.internal.explore;

import java.math.BigInteger;

/** Two numbers that a step compared. */
record Comparison(int site, BigInteger left, BigInteger right) {
    BigInteger gap() {
        return left.subtract(right);
    }
}
