package dev.chainstep.model;

import static java.util.Objects.requireNonNull;

import dev.chainstep.model.Value.WrongValueException;
import dev.chainstep.model.internal.RecentResults;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** An exact integer or ratio. It remembers how it was written, and equality ignores that. */
public final class Numeral implements Value {
    /** Longer runs of digits are plain text, because parsing them takes quadratic time. */
    public static final int MAX_DIGITS = 1000;

    private static final Pattern NUMBER = Pattern.compile("-?(?:0|[1-9][0-9]*)(?:(\\.[0-9]+)|(/[1-9][0-9]*))?");
    private static final int JSON_SAFE_BITS = 53;
    private static final int LONG_DIGITS = 18;
    private static final String AS_FRACTION = "/";

    /** Keys and hashes come again and again, and take long to parse. */
    private static final RecentResults<String, Optional<Numeral>> PARSED = new RecentResults<>(
            11,
            text -> Optional.ofNullable(parseAnyKind(text))
                    .map(number -> new Numeral(number.small, number.large, true, number.spelling, true)));

    /** Most numbers in an observation are ids and counts. */
    private static final Numeral[] COUNTS = LongStream.range(0, 256)
            .mapToObj(count -> new Numeral(count, null, false, null))
            .toArray(Numeral[]::new);

    private final long small;

    /** A BigInteger that no long holds, a BigFraction that is no integer, or null when {@code small} is the value. */
    private final @Nullable Number large;

    private final boolean quoted;

    /** Whether it was made from a string, whose spelling may be what matters, as in the version {@code 1.10}. */
    private final boolean fromText;

    /** As it was read; {@link #AS_FRACTION}; or null for an integer's digits. Those of a large one are kept once made. */
    private @Nullable String spelling;

    private Numeral(long small, @Nullable Number large, boolean quoted, @Nullable String spelling) {
        this(small, large, quoted, spelling, false);
    }

    private Numeral(long small, @Nullable Number large, boolean quoted, @Nullable String spelling, boolean fromText) {
        this.fromText = fromText;
        this.small = small;
        this.large = large;
        this.quoted = quoted;
        this.spelling = spelling;
    }

    public static Numeral of(long number, boolean quoted) {
        return !quoted && number >= 0 && number < COUNTS.length
                ? COUNTS[(int) number]
                : new Numeral(number, null, quoted, null);
    }

    public static Numeral of(BigInteger number, boolean quoted) {
        return number.bitLength() < Long.SIZE ? of(number.longValue(), quoted) : new Numeral(0, number, quoted, null);
    }

    /** A JSON number where every reader takes it exactly, else a decimal string. */
    public static Numeral exact(BigInteger number) {
        return of(number, number.bitLength() > JSON_SAFE_BITS);
    }

    public static Numeral exact(long number) {
        return of(number, number >> JSON_SAFE_BITS != number >> (Long.SIZE - 1));
    }

    /** A JSON number with a fraction, such as a time in a summary. No trace may hold one. */
    public static Numeral measured(BigDecimal number) {
        Numeral exact = requireNonNull(parse(number.toPlainString()));
        return new Numeral(exact.small, exact.large, false, exact.spelling);
    }

    static Numeral decimal(BigDecimal number) {
        BigDecimal plain = number.setScale(Math.max(0, number.scale()));
        return spelled(BigFraction.of(plain.unscaledValue(), BigInteger.TEN.pow(plain.scale())), plain.toPlainString());
    }

    static Numeral fraction(BigFraction ratio) {
        return spelled(ratio, AS_FRACTION);
    }

    static @Nullable Numeral parse(String text) {
        if (text.isEmpty() || text.charAt(0) > '9' || text.length() > MAX_DIGITS) {
            return null;
        }
        int digits = 0;
        while (digits < text.length() && text.charAt(digits) >= '0' && text.charAt(digits) <= '9') {
            digits++;
        }
        if (digits == text.length() && digits <= LONG_DIGITS && (digits == 1 || text.charAt(0) != '0')) {
            return new Numeral(Long.parseLong(text), null, true, null, true);
        }
        return text.startsWith("0x") ? null : PARSED.get(text).orElse(null);
    }

    private static @Nullable Numeral parseAnyKind(String text) {
        Matcher number = NUMBER.matcher(text);
        if (!number.matches()) {
            return null;
        } else if (number.start(1) >= 0) {
            return spelled(decimal(new BigDecimal(text)).asRatio(), text);
        } else if (number.start(2) >= 0) {
            int slash = number.start(2);
            return spelled(
                    BigFraction.of(new BigInteger(text.substring(0, slash)), new BigInteger(text.substring(slash + 1))),
                    text);
        }
        return text.equals("-0") ? spelled(BigFraction.ZERO, text) : of(new BigInteger(text), true);
    }

    private static Numeral spelled(BigFraction ratio, String spelling) {
        if (!ratio.getDenominator().abs().equals(BigInteger.ONE)) {
            return new Numeral(0, ratio, true, spelling);
        }
        Numeral whole = of(ratio.getNumerator().multiply(ratio.getDenominator()), true);
        return new Numeral(whole.small, whole.large, true, spelling);
    }

    /** Whether it is written as a JSON string. */
    public boolean isQuoted() {
        return quoted;
    }

    /** Whether its text is that of a {@code long}. */
    public boolean isPlainLong() {
        return large == null && spelling == null;
    }

    @Override
    public long asLong() {
        if (large != null) {
            throw new WrongValueException(large instanceof BigInteger ? "an integer below 2^63" : "an integer", this);
        }
        return small;
    }

    @Override
    public BigInteger asBigInteger() {
        return large instanceof BigInteger number ? number : BigInteger.valueOf(asLong());
    }

    @Override
    public BigFraction asRatio() {
        return large instanceof BigFraction ratio ? ratio : BigFraction.of(asBigInteger());
    }

    @Override
    public String asText() {
        return quoted ? toString() : Value.super.asText();
    }

    @Override
    public boolean admits(@Nullable Value actual) {
        return equals(actual) && (!fromText || toString().equals(String.valueOf(actual)));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Numeral that && small == that.small && Objects.equals(large, that.large);
    }

    @Override
    public int hashCode() {
        return large == null ? Long.hashCode(small) : large.hashCode();
    }

    @Override
    public String toString() {
        String text = spelling;
        if (text == null && large == null) {
            return Long.toString(small);
        } else if (text == null || text.equals(AS_FRACTION)) {
            text = text == null ? String.valueOf(large) : asFraction(asRatio());
            spelling = text;
        }
        return text;
    }

    private static String asFraction(BigFraction ratio) {
        return (ratio.signum() < 0 ? "-" : "") + ratio.getNumerator().abs() + "/"
                + ratio.getDenominator().abs();
    }
}
