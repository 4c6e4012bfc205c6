package dev.chainstep.benchmarks;

import com.google.errorprone.annotations.FormatMethod;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.stream.Stream;

/** A Markdown table. */
final class Table {
    static final String NONE = "-";

    private final StringBuilder text = new StringBuilder();

    Table(String... headings) {
        row(headings);
        row(Stream.of(headings).map(heading -> "---").toArray(String[]::new));
    }

    /** One figure to a row, beside its target. */
    static Table ofFigures() {
        return new Table("measure", "figure", "target", "verdict");
    }

    void row(String... cells) {
        text.append("| ").append(String.join(" | ", cells)).append(" |\n");
    }

    void figure(String measure, double value) {
        row(measure, number(value), NONE, NONE);
    }

    void atLeast(String measure, double value, double target) {
        row(measure, number(value), "at least " + number(target), verdict(value >= target));
    }

    void atMost(String measure, double value, double target) {
        row(measure, number(value), "at most " + number(target), verdict(value <= target));
    }

    static String verdict(boolean met) {
        return met ? "met" : "**missed**";
    }

    /** Whole from 100 up, and otherwise three digits. Infinity stands for a fault that was not found. */
    static String number(double value) {
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? NONE : "not found";
        }
        return value >= 100
                ? format("%,.0f", value)
                : new BigDecimal(value, new MathContext(3)).stripTrailingZeros().toPlainString();
    }

    @FormatMethod
    static String format(String pattern, Object... arguments) {
        return String.format(Locale.ROOT, pattern, arguments);
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
