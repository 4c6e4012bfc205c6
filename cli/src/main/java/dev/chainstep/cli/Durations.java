package dev.chainstep.cli;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Lengths of time as people type them. */
final class Durations {
    private static final Pattern FORM = Pattern.compile("(\\d{1,6}(?:\\.\\d{1,3})?) ?(ms|s|m|min|h)");

    private Durations() {}

    static final class Positive implements ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            Duration time = parse(text);
            if (time.isZero()) {
                throw new TypeConversionException("it must be more than 0");
            }
            return time;
        }
    }

    static Duration parse(String text) {
        Matcher found = FORM.matcher(text.strip());
        if (!found.matches()) {
            throw new TypeConversionException("\"" + text + "\" is not a length of time such as 500ms, 30s, 10m or 2h");
        }
        long unit = switch (found.group(2)) {
            case "ms" -> 1;
            case "s" -> 1000;
            case "h" -> 3_600_000;
            default -> 60_000;
        };
        return Duration.ofMillis(new BigDecimal(found.group(1))
                .multiply(BigDecimal.valueOf(unit))
                .longValue());
    }
}
