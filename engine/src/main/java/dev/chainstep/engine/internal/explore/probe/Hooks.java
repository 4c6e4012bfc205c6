package dev.chainstep.engine.internal.explore.probe;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.chainstep.engine.internal.explore.Probes;
import dev.chainstep.engine.internal.explore.Signals;
import dev.chainstep.engine.internal.explore.Texts;
import dev.chainstep.model.Id;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** What the copies call. It is public because they live in the model's packages. */
public final class Hooks {
    /** A lambda that a copy made may be kept in a state, and run when nobody listens. */
    static final ThreadLocal<@Nullable Probes> LISTENER = new ThreadLocal<>();

    static final int MOST_CONSTANTS = 16;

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

    /** The quotient changes at each multiple of the divisor, as an epoch does at its first slot. */
    public static void divide(long dividend, long divisor, int site) {
        if (divisor >= LEAST_DIVISOR && dividend > 1) {
            long rest = dividend % divisor;
            compare(dividend, dividend - rest + (rest <= 1 ? 0 : divisor), site);
        }
    }

    /** Compares with each member of a small constant, in an order that is the same in every JVM. */
    public static void lookUp(@Nullable Object constant, @Nullable Object sought, int site) {
        Object keys = constant instanceof Map<?, ?> map
                ? map.keySet()
                : constant instanceof io.vavr.collection.Map<?, ?> map ? map.keySet() : constant;
        if ((sought instanceof String || sought instanceof Number) && keys instanceof Iterable<?> members) {
            List<?> few = Lists.newArrayList(Iterables.limit(members, MOST_CONSTANTS + 1));
            few.sort(Comparator.comparing(String::valueOf));
            for (int i = 0; few.size() <= MOST_CONSTANTS && i < few.size(); i++) {
                compare(sought, few.get(i), (int) Signals.mix(site, i));
            }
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

    private static void compareLarge(BigInteger left, BigInteger right, int site) {
        Probes listener = LISTENER.get();
        if (listener != null) {
            listener.compare(site, left, right);
        }
    }
}
