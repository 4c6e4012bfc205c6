package dev.chainstep.evm.internal.word;

/** Unsigned division. As in the EVM, a divisor of zero gives zero. */
public final class Division {
    private static final int DIGITS = 8;
    private static final long DIGIT = 0xffff_ffffL;

    private Division() {}

    public static Word quotient(Word a, Word b) {
        if (b.isZero() || a.isBelow(b)) {
            return Word.ZERO;
        } else if (a.fitsLong()) {
            return Word.of(a.w0() / b.w0());
        } else if (b.bitCount() == 1) {
            return a.shiftRight(b.bitLength() - 1);
        }
        long[] quotient = new long[DIGITS + 1];
        divide(digits(a), b, quotient);
        return word(quotient);
    }

    public static Word remainder(Word a, Word b) {
        return b.isZero() ? b : a.minus(quotient(a, b).times(b));
    }

    public static Word addMod(Word a, Word b, Word modulus) {
        Word x = remainder(a, modulus);
        Word sum = x.plus(remainder(b, modulus));
        return sum.isBelow(x) || !sum.isBelow(modulus) ? sum.minus(modulus) : sum;
    }

    public static Word mulMod(Word a, Word b, Word modulus) {
        if (modulus.isZero() || a.bitLength() + b.bitLength() <= Word.BITS) {
            return remainder(a.times(b), modulus);
        }
        long[] x = digits(a);
        long[] y = digits(b);
        long[] product = new long[2 * DIGITS + 1];
        for (int i = 0; i < DIGITS; i++) {
            long carry = 0;
            for (int j = 0; j < DIGITS; j++) {
                carry += x[i] * y[j] + product[i + j];
                product[i + j] = carry & DIGIT;
                carry >>>= 32;
            }
            product[i + DIGITS] = carry;
        }
        long[] quotient = new long[product.length];
        divide(product, modulus, quotient);
        return a.times(b).minus(word(quotient).times(modulus));
    }

    /** Knuth's algorithm D, in base 2^32. The dividend, whose last digit is zero, is used up. */
    private static void divide(long[] u, Word divisor, long[] quotient) {
        int shift = -divisor.bitLength() & 31;
        int n = (divisor.bitLength() + shift) / 32;
        long[] v = digits(divisor.shiftLeft(shift));
        for (int i = u.length - 1; i >= 0; i--) {
            u[i] = (u[i] << shift | (i == 0 ? 0 : u[i - 1] >>> (32 - shift))) & DIGIT;
        }
        for (int j = u.length - 1 - n; j >= 0; j--) {
            // The guess is never too low, and at most two too high.
            long guess = Math.min(DIGIT, Long.divideUnsigned(u[j + n] << 32 | u[j + n - 1], v[n - 1]));
            if (guess != 0) {
                subtractMultiple(u, j, v, n, guess);
                for (; u[j + n] < 0; guess--) {
                    addBack(u, j, v, n);
                }
            }
            quotient[j] = guess;
        }
    }

    private static void subtractMultiple(long[] u, int at, long[] v, int n, long factor) {
        long borrow = 0;
        for (int i = 0; i < n; i++) {
            long product = factor * v[i];
            long difference = u[at + i] - borrow - (product & DIGIT);
            u[at + i] = difference & DIGIT;
            borrow = (product >>> 32) - (difference >> 32);
        }
        u[at + n] -= borrow;
    }

    private static void addBack(long[] u, int at, long[] v, int n) {
        long carry = 0;
        for (int i = 0; i < n; i++) {
            carry += u[at + i] + v[i];
            u[at + i] = carry & DIGIT;
            carry >>>= 32;
        }
        u[at + n] += carry;
    }

    private static long[] digits(Word word) {
        long[] digits = new long[DIGITS + 1];
        for (int i = 0; i < Word.LIMBS; i++) {
            digits[2 * i] = word.limb(i) & DIGIT;
            digits[2 * i + 1] = word.limb(i) >>> 32;
        }
        return digits;
    }

    private static Word word(long[] d) {
        return new Word(d[0] | d[1] << 32, d[2] | d[3] << 32, d[4] | d[5] << 32, d[6] | d[7] << 32);
    }
}
