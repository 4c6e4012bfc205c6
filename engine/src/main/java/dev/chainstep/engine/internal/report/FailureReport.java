package dev.chainstep.engine.internal.report;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import dev.chainstep.properties.invariant.Breach;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.Printable;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Finding} as plain data.
 *
 * @param view null if the trace is not kept, or too large to draw
 */
public record FailureReport(
        String trace,
        int step,
        List<Breach> broken,
        String message,
        long foundAfterSteps,
        int originalLength,
        int length,
        boolean flaky,
        String remark,
        @Nullable String file,
        String again,
        String text,
        @Nullable TraceView view) {
    private static final int LONGEST_TEXT = 12_000;
    private static final int LONGEST_LINE = 2_000;

    public FailureReport {
        checkArgument(!broken.isEmpty(), "a failure breaks some property");
    }

    static FailureReport of(Finding finding, @Nullable TraceView view) {
        return new FailureReport(
                finding.trace(),
                finding.failure().step(),
                finding.failure().broken(),
                finding.failure().message(),
                finding.foundAfterSteps(),
                finding.originalLength(),
                finding.length(),
                finding.flaky(),
                finding.remark(),
                Objects.toString(finding.file(), null),
                finding.again(),
                finding.text(),
                view);
    }

    public String property() {
        return broken.get(0).property();
    }

    FailureReport abridged() {
        return new FailureReport(
                cut(trace),
                step,
                broken.stream()
                        .map(breach -> new Breach(breach.property(), breach.statement(), cut(breach.message())))
                        .toList(),
                cut(message),
                foundAfterSteps,
                originalLength,
                length,
                flaky,
                cut(remark),
                file,
                again,
                text.length() <= LONGEST_TEXT
                        ? text
                        : text.substring(0, LONGEST_TEXT / 4) + "\n  ...\n"
                                + text.substring(text.length() - LONGEST_TEXT / 2),
                view);
    }

    /** The same failure, whose file has been moved, as when it is downloaded from CI. */
    FailureReport movedTo(Path place) {
        String before = Printable.shellWord(requireNonNull(file));
        String command = again.replace(" " + before, " " + Printable.shellWord(place.toString()));
        return new FailureReport(
                trace,
                step,
                broken,
                message,
                foundAfterSteps,
                originalLength,
                length,
                flaky,
                remark,
                place.toString(),
                command,
                text.replace(again, command),
                view);
    }

    private static String cut(String line) {
        return Ascii.truncate(line, LONGEST_LINE, "...");
    }
}
