package dev.chainstep.engine.internal.explore.probe;

import static java.util.Objects.requireNonNull;

import dev.chainstep.engine.internal.explore.Probes;
import dev.chainstep.engine.internal.explore.Signals;
import dev.chainstep.engine.internal.explore.Texts;
import dev.chainstep.model.Address;
import dev.chainstep.model.Bytes;
import dev.chainstep.model.Hash;
import dev.chainstep.model.Id;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** What the copies call. It is public because they live in the model's packages. */
public final class Hooks {
    /** A lambda that a copy made may be kept in a state, and run when nobody listens. */
    static final ThreadLocal<@Nullable Probes> LISTENER = new ThreadLocal<>();

    /** The multiples of a lesser divisor are met by chance. */
    private static final int LEAST_DIVISOR = 32;

    private Hooks() {}

    public static void block(int site) {
        Probes listener = LISTENER.get();
        if (listener != null) {
            listener.branch(site);
        }
    }

    public static void compare(int left, int right, int site) {
        compare((long) left, (long) right, site);
    }

    public static void compare(long left, long right, int site) {
        Probes listener = LISTENER.get();
        if (listener != null) {
            listener.compare(site, left, right);
        }
    }

    public static void divide(int dividend, int divisor, int site) {
        divide((long) dividend, (long) divisor, site);
    }

    /** The quotient changes at each multiple of the divisor, as an epoch does at its first slot. */
    public static void divide(long dividend, long divisor, int site) {
        if (divisor >= LEAST_DIVISOR && dividend > 1) {
            long rest = dividend % divisor;
            compare(dividend, dividend - rest + (rest <= 1 ? 0 : divisor), site);
        }
    }

    public static void divide(@Nullable Object dividend, @Nullable Object divisor, int site) {
        if (dividend instanceof BigInteger a
                && divisor instanceof BigInteger b
                && b.compareTo(BigInteger.valueOf(LEAST_DIVISOR)) >= 0
                && a.compareTo(BigInteger.ONE) > 0) {
            BigInteger rest = a.mod(b);
            compareLarge(a, a.subtract(rest).add(rest.bitLength() <= 1 ? BigInteger.ZERO : b), site);
        }
    }

    public static void lookUpConstant(@Nullable Object collection, @Nullable Object key, int site) {
        if (key instanceof String || key instanceof Number || key instanceof Id || unwrapped(key) instanceof Bytes) {
            List<?> rivals = Lookups.rivalsOf(requireNonNull(key), collection);
            for (int i = 0; i < rivals.size(); i++) {
                compare(key, rivals.get(i), (int) Signals.mix(site, i));
            }
        }
    }

    /** The members of the state's collections are in the pools already, but not what a digest must be made of. */
    public static void lookUp(@Nullable Object collection, @Nullable Object key, int site) {
        if (Lookups.isDigest(key)) {
            lookUpConstant(collection, key, site);
        }
    }

    public static void sign(@Nullable Object number, int site) {
        compare(number, BigInteger.ZERO, site);
    }

    /** For {@code equals}, {@code compareTo} and their like, on whatever can be read as a number. */
    public static void compare(@Nullable Object left, @Nullable Object right, int site) {
        if (left instanceof Long a && right instanceof Long b) {
            compare(a.longValue(), b.longValue(), site);
        } else if (left instanceof Integer a && right instanceof Integer b) {
            compare(a.intValue(), b.intValue(), site);
        } else if (left instanceof BigInteger a && right instanceof BigInteger b) {
            compareLarge(a, b, site);
        } else if (left instanceof Id a && right instanceof Id b) {
            compare(a.value(), b.value(), site);
        } else if (unwrapped(left) instanceof Bytes a && unwrapped(right) instanceof Bytes b) {
            if (Math.max(a.length(), b.length()) <= Texts.LONGEST) {
                compareLarge(a.toBigInteger(), b.toBigInteger(), site);
            }
        } else if (left instanceof Duration a && right instanceof Duration b) {
            compare(a.toSeconds(), b.toSeconds(), site);
        } else if (left instanceof Instant a && right instanceof Instant b) {
            compare(a.getEpochSecond(), b.getEpochSecond(), site);
        } else if (left instanceof BigFraction a && right instanceof BigFraction b) {
            compareLarge(
                    a.getNumerator().multiply(b.getDenominator()),
                    b.getNumerator().multiply(a.getDenominator()),
                    site);
        } else if (left instanceof BigDecimal a && right instanceof BigDecimal b) {
            int scale = Math.max(a.scale(), b.scale());
            compareLarge(a.setScale(scale).unscaledValue(), b.setScale(scale).unscaledValue(), site);
        } else if (left instanceof String a && right instanceof String b && Texts.fits(a) && Texts.fits(b)) {
            compareLarge(Texts.encode(a), Texts.encode(b), site);
        }
    }

    /** The bytes of an address or a hash; any other value itself. */
    static @Nullable Object unwrapped(@Nullable Object value) {
        return value instanceof Address address ? address.bytes() : value instanceof Hash hash ? hash.bytes() : value;
    }

    private static void compareLarge(BigInteger left, BigInteger right, int site) {
        Probes listener = LISTENER.get();
        if (listener != null) {
            listener.compare(site, left, right);
        }
    }
}
