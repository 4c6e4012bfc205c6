package dev.chainstep.engine.internal.report;

import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.report.Printable;
import dev.chainstep.properties.report.SystemResult;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What a run covered and what it left out, for a terminal. */
public final class SummaryText {
    private static final int WIDTH = 110;
    private static final int INDENT = 14;

    private final SystemReport report;
    private final Reached reached;
    private final StringBuilder text = new StringBuilder();

    private SummaryText(SystemReport report) {
        this.report = report;
        reached = report.reached();
    }

    public static String of(SystemResult result) {
        return of(SystemReport.of(Narrator.SILENT, result, null, TraceViews.none()));
    }

    public static String of(SystemReport report) {
        return new SummaryText(report).render();
    }

    private String render() {
        text.append(Printable.line(report.title() + ": " + report.headline())).append('\n');
        report.noVerdict().forEach(why -> text.append(Printable.lines("  ", why)));
        if (report.failureCount() == 0 && reached.steps() > 0) {
            covered();
        }
        row(
                "known",
                Lists.transform(
                        reached.known(),
                        known -> known.name() + " stopped " + Printable.count(known.count(), "trace")));
        report.unchecked().forEach(sentence -> row("unchecked", List.of(sentence)));
        return text.toString();
    }

    private void covered() {
        tally(
                "properties",
                reached.properties().size(),
                reached.properties().stream()
                        .filter(property -> property.exercised() == 0)
                        .map(Reached.Property::id),
                "exercised");
        tally(
                "actions",
                reached.actions().size(),
                reached.actions().stream()
                        .filter(action -> action.outcomes().isEmpty())
                        .map(Reached.Action::name),
                "tried");
        tally("rejections", reached.reasons().size(), reached.missedReasons().stream(), "reached");
        row(
                "traces with",
                reached.labels().stream()
                        .filter(label -> label.count() > 0)
                        .map(label ->
                                shortName(label.name()) + " " + Printable.percent(label.count(), reached.traces()))
                        .toList());
        row(
                "never",
                reached.labels().stream()
                        .filter(label -> label.count() == 0)
                        .map(label -> shortName(label.name()))
                        .toList());
    }

    private String shortName(String label) {
        return label.startsWith(report.system() + "/")
                ? label.substring(report.system().length() + 1)
                : label;
    }

    private void tally(String title, int all, Stream<String> never, String verb) {
        List<String> missed = new ArrayList<>(never.toList());
        if (!missed.isEmpty()) {
            missed.set(0, (all - missed.size()) + " of " + all + " " + verb + "; never " + missed.get(0));
        }
        row(title, missed.isEmpty() && all > 0 ? List.of("all " + all + " " + verb) : missed);
    }

    private void row(String title, List<String> items) {
        if (items.isEmpty()) {
            return;
        }
        StringBuilder line = new StringBuilder(Strings.padEnd("  " + title, INDENT, ' '));
        for (int i = 0; i < items.size(); i++) {
            String item = " " + Printable.line(items.get(i)) + (i + 1 < items.size() ? "," : "");
            if (i > 0 && line.length() + item.length() > WIDTH) {
                text.append(line).append('\n');
                line = new StringBuilder(" ".repeat(INDENT));
            }
            line.append(item);
        }
        text.append(line).append('\n');
    }
}
