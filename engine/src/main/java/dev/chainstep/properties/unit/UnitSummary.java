package dev.chainstep.properties.unit;

import static java.util.Objects.requireNonNull;

import dev.chainstep.sut.NoVerdictException;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What a harness found, property by property. {@link #toString} is the whole report. */
public final class UnitSummary {
    /** A verdict, with what was checked or why nothing was. */
    record Line(Verdict verdict, String detail) {}

    private final String heading;
    private final Map<UnitProperty, Line> lines;
    private final List<String> notes;
    private final List<UnitFailure> failures;
    private final String failureText;
    private final @Nullable Throwable cause;

    UnitSummary(
            String heading,
            Map<UnitProperty, Line> lines,
            List<String> notes,
            List<UnitFailure> failures,
            String failureText,
            @Nullable Throwable cause) {
        this.heading = heading;
        this.lines = lines;
        this.notes = notes;
        this.failures = failures;
        this.failureText = failureText;
        this.cause = cause;
    }

    public Verdict verdict(UnitProperty property) {
        return requireNonNull(lines.get(property)).verdict;
    }

    /** One for each broken property. */
    public List<UnitFailure> failures() {
        return failures;
    }

    /**
     * @throws AssertionError if a property is broken
     * @throws NoVerdictException if one could not be judged, or none was
     */
    public void assertHeld() {
        if (!failures.isEmpty()) {
            throw new AssertionError(toString(), cause);
        } else if (has(Verdict.NO_VERDICT) || !has(Verdict.HELD)) {
            throw new NoVerdictException("no verdict on " + this);
        }
    }

    private boolean has(Verdict verdict) {
        return lines.values().stream().anyMatch(line -> line.verdict == verdict);
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner("\n  ", failureText.isEmpty() ? "" : failureText + "\n", "").add(heading);
        lines.forEach((property, line) -> text.add("%-4s %-17s %-12s %s"
                .formatted(property, property.title(), line.verdict.shown(), line.detail)
                .stripTrailing()));
        notes.forEach(text::add);
        return text.toString();
    }
}
