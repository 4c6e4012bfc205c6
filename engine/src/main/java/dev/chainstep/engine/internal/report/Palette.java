package dev.chainstep.engine.internal.report;

import dev.chainstep.properties.report.Printable;
import java.util.List;
import java.util.regex.Pattern;

/** Results for a terminal, in colour or not. */
public record Palette(boolean on) {
    private static final Pattern DIFFERENCE = Pattern.compile("(?m)^ {10}.* SUT: .*$");

    /** A system's summary, then its failures. */
    public String system(SystemReport system) {
        StringBuilder text = new StringBuilder(heading(system.verdict(), SummaryText.of(system)));
        for (FailureReport failure : system.hunted() == null ? system.failures() : List.<FailureReport>of()) {
            // The text of a stored run may come from anywhere.
            String lines = heading(Verdict.FAILED, Printable.lines("", failure.text()));
            text.append('\n').append(on ? DIFFERENCE.matcher(lines).replaceAll(paint("31", "$0")) : lines);
        }
        return text + (system.verdict() == Verdict.FAILED ? "\n" : "");
    }

    /** The verdict on merged runs. */
    public String whole(Report report) {
        return heading(
                        report.verdict(),
                        Printable.count(report.runs().size(), "run") + ": "
                                + report.verdict().word()) + "\n"
                + Printable.lines("  ", String.join("\n", report.problems()));
    }

    /** Gives the first line the verdict's colour. */
    public String heading(Verdict verdict, String lines) {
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
