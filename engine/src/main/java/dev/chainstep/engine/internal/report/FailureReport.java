package dev.chainstep.engine.internal.report;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import dev.chainstep.model.Default;
import dev.chainstep.properties.invariant.Check.Breach;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.Printable;
import io.vavr.control.Option;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Finding} as plain data.
 *
 * @param kind with the property, what tells it from other failures; none in older records
 * @param folder where {@code again} is to be run; empty if that is not known
 * @param view null if the trace is not kept, or too large to draw
 */
public record FailureReport(
        String trace,
        int step,
        List<Breach> broken,
        Option<String> kind,
        String message,
        long foundAfterSteps,
        int originalLength,
        int length,
        boolean flaky,
        String remark,
        @Nullable String file,
        String again,
        @Default("") String folder,
        String text,
        @Nullable TraceView view) {
    private static final int LONGEST_TEXT = 12_000;
    private static final int LONGEST_LINE = 2_000;

    public FailureReport {
        checkArgument(!broken.isEmpty(), "a failure breaks some property");
    }

    static FailureReport of(Finding finding, @Nullable TraceView view) {
        Failure.Signature signature = finding.failure().signature();
        return new FailureReport(
                finding.trace(),
                finding.failure().step(),
                finding.failure().broken(),
                Option.of((signature.kind() + " " + signature.place()).strip()),
                finding.failure().message(),
                finding.foundAfterSteps(),
                finding.originalLength(),
                finding.length(),
                finding.flaky(),
                finding.remark(),
                Objects.toString(finding.file(), null),
                finding.again(),
                workingFolder(),
                finding.text(),
                view);
    }

    String property() {
        return broken.get(0).property();
    }

    /** Such as {@code U9 broken}. */
    String what() {
        return FailureText.what(broken.get(0), view == null ? "" : view.reference());
    }

    /** Equal for failures that one search would have taken for the same. */
    List<String> signature() {
        return List.of(property(), kind.getOrElse(message));
    }

    /** Cut to what a page and a stored run hold. */
    FailureReport abridged() {
        return abridged(file, again, folder, text);
    }

    /** The same failure, whose file has been moved, as when it is downloaded from CI. */
    FailureReport movedTo(Path place) {
        String before = Printable.shellWord(requireNonNull(file));
        String command = again.replace(" " + before, " " + Printable.shellWord(place.toString()));
        return command.equals(again)
                ? abridged(place.toString(), again, folder, text)
                : abridged(place.toString(), command, workingFolder(), text.replace(again, command));
    }

    private FailureReport abridged(@Nullable String file, String again, String folder, String text) {
        return new FailureReport(
                cut(trace),
                step,
                broken.stream()
                        .map(breach -> new Breach(breach.property(), breach.statement(), cut(breach.message())))
                        .toList(),
                kind.map(FailureReport::cut),
                cut(message),
                foundAfterSteps,
                originalLength,
                length,
                flaky,
                cut(remark),
                file,
                again,
                folder,
                text.length() <= LONGEST_TEXT
                        ? text
                        : text.substring(0, LONGEST_TEXT / 4) + "\n  ...\n"
                                + text.substring(text.length() - LONGEST_TEXT / 2),
                view);
    }

    private static String workingFolder() {
        return Path.of("").toAbsolutePath().toString();
    }

    private static String cut(String line) {
        return Ascii.truncate(line, LONGEST_LINE, "...");
    }
}
