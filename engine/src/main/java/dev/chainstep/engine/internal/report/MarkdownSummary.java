package dev.chainstep.engine.internal.report;

import com.google.common.base.Ascii;
import dev.chainstep.properties.report.Printable;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A report for the summary page of a GitHub Actions job, which takes at most 1 MiB. */
final class MarkdownSummary {
    private static final int MOST_FAILURES = 10;
    private static final int LONGEST_LIST = 2_000;
    /** All that Markdown, or GitHub's links, mentions, emoji and mathematics, could make something of. */
    private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>&|~#!$@:]|(?<=www)\\.");

    private MarkdownSummary() {}

    static String of(Report report) {
        StringBuilder text =
                new StringBuilder("## Chainstep: " + report.verdict().word() + "\n\n");
        report.problems()
                .forEach(problem ->
                        text.append("**No verdict:** ").append(plain(problem)).append("\n\n"));
        text.append("| system | SUT | result |\n| --- | --- | --- |\n");
        report.systems()
                .forEach(system -> text.append("| %s | %s | %s |\n"
                        .formatted(plain(system.title()), plain(system.sut()), plain(system.headline()))));
        text.append('\n');
        for (SystemReport system : report.systems()) {
            String title = plain(system.title());
            system.noVerdict()
                    .forEach(why -> text.append("**No verdict** for %s: %s\n\n".formatted(title, plain(why))));
            Untested.in(system)
                    .forEach(kind -> text.append("In %s, %s: %s\n\n"
                            .formatted(
                                    title,
                                    kind.what(),
                                    plain(Ascii.truncate(String.join(", ", kind.names()), LONGEST_LIST, "...")))));
            system.unchecked().forEach(gap -> text.append("Unchecked in %s: %s\n\n".formatted(title, plain(gap))));
        }
        List<SystemReport> failed = report.systems().stream()
                .filter(system -> system.hunted() == null)
                .toList();
        failed.stream()
                .flatMap(system -> system.failures().stream())
                .limit(MOST_FAILURES)
                .forEach(failure -> text.append("### %s: %s\n\n%s\n"
                        .formatted(plain(failure.trace()), plain(failure.what()), verbatim(failure.text()))));
        long more = failed.stream().mapToLong(SystemReport::failureCount).sum() - MOST_FAILURES;
        if (more > 0) {
            text.append("And ").append(Printable.count(more, "more failure")).append(".\n\n");
        }
        String seeds = report.runs().stream()
                .map(run -> Long.toString(run.seed()))
                .distinct()
                .collect(Collectors.joining(", "));
        return text + Printable.count(report.runs().size(), "run") + ", seed " + seeds + ".\n";
    }

    private static String plain(String text) {
        return MARKUP.matcher(Printable.line(text)).replaceAll("\\\\$0");
    }

    /** An indented code block, which no line of its content can end. */
    private static String verbatim(String text) {
        return Printable.lines("    ", text);
    }
}
