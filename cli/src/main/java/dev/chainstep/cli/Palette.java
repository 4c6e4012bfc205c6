package dev.chainstep.cli;

import com.google.common.base.Strings;
import dev.chainstep.engine.internal.report.FailureReport;
import dev.chainstep.engine.internal.report.SummaryText;
import dev.chainstep.engine.internal.report.SystemReport;
import dev.chainstep.engine.internal.report.Verdict;
import dev.chainstep.properties.report.Printable;
import java.util.List;
import java.util.regex.Pattern;

/** Colours results, where the output is a terminal and {@code NO_COLOR} is unset or empty. */
record Palette(boolean on) {
    private static final Pattern DIFFERENCE = Pattern.compile("(?m)^ {10}\\S.* SUT: .*$");

    static Palette of(Terminal terminal) {
        return new Palette(terminal.columns() > 0 && Strings.isNullOrEmpty(System.getenv("NO_COLOR")));
    }

    /** A system's failures, then its summary. */
    String system(SystemReport system) {
        StringBuilder text = new StringBuilder();
        for (FailureReport failure : system.hunted() == null ? system.failures() : List.<FailureReport>of()) {
            // The text of a stored run may come from anywhere.
            String lines = heading(Verdict.FAILED, Printable.lines("", failure.text()));
            text.append(on ? DIFFERENCE.matcher(lines).replaceAll(paint("31", "$0")) : lines)
                    .append('\n');
        }
        return text + heading(system.verdict(), SummaryText.of(system));
    }

    /** Gives the first line the verdict's colour. */
    String heading(Verdict verdict, String lines) {
        String style = switch (verdict) {
            case PASSED -> "1;32";
            case NO_VERDICT -> "1;33";
            case FAILED -> "1;31";
        };
        return on ? lines.replaceFirst(".+", paint(style, "$0")) : lines;
    }

    private static String paint(String style, String text) {
        return "\033[" + style + "m" + text + "\033[0m";
    }
}
