package dev.chainstep.properties.report;

import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What a run covered and what it left out, for a terminal. */
public final class SummaryText {
    private static final int WIDTH = 110;
    private static final int INDENT = 14;

    private final SystemResult result;
    private final Coverage coverage;
    private final StringBuilder text = new StringBuilder();

    private SummaryText(SystemResult result) {
        this.result = result;
        coverage = result.coverage();
    }

    public static String of(SystemResult result) {
        return new SummaryText(result).render();
    }

    private String render() {
        String verdict = !result.findings().isEmpty()
                ? "FAILED, " + Printable.count(result.findings().size(), "failure") + " in"
                : result.passed() ? "passed" : "NO VERDICT after";
        text.append(Printable.line(result.system() + ": " + verdict + " " + Printable.count(coverage.traces(), "trace")
                        + ", " + Printable.count(coverage.steps(), "step")))
                .append(
                        coverage.steps() == 0
                                ? ""
                                : " (" + percent(coverage.accepted(), coverage.steps()) + " accepted)")
                .append('\n');
        if (result.noVerdict() != null) {
            text.append(Printable.lines("  ", result.noVerdict()));
        }
        if (result.findings().isEmpty() && coverage.steps() > 0) {
            covered();
        }
        row(
                "known",
                coverage.counts(Coverage.Kind.KNOWN).entrySet().stream()
                        .map(known -> known.getKey() + " stopped " + Printable.count(known.getValue(), "trace"))
                        .toList());
        result.unchecked().forEach(sentence -> row("unchecked", List.of(sentence)));
        return text.toString();
    }

    private void covered() {
        Catalog catalog = result.catalog();
        SortedMap<String, SortedMap<String, Long>> outcomes = coverage.outcomes();
        Set<String> reasons = outcomes.values().stream()
                .flatMap(counts -> counts.keySet().stream())
                .collect(Collectors.toSet());
        tally("properties", catalog.properties().keySet(), id -> result.exercised(id) > 0, "exercised");
        tally("actions", catalog.actions(), outcomes::containsKey, "tried");
        tally("rejections", catalog.reasons(), reasons::contains, "reached");
        row(
                "traces with",
                coverage.counts(Coverage.Kind.LABEL).entrySet().stream()
                        .map(label -> shortName(label.getKey()) + " " + percent(label.getValue(), coverage.traces()))
                        .toList());
        row(
                "never",
                catalog.labels().stream()
                        .filter(label -> result.reached(label) == 0)
                        .map(this::shortName)
                        .toList());
    }

    private String shortName(String label) {
        return label.startsWith(result.system() + "/")
                ? label.substring(result.system().length() + 1)
                : label;
    }

    private void tally(String title, Collection<String> all, Predicate<String> reached, String verb) {
        List<String> missed =
                new ArrayList<>(all.stream().filter(reached.negate()).toList());
        if (!missed.isEmpty()) {
            missed.set(0, (all.size() - missed.size()) + " of " + all.size() + " " + verb + "; never " + missed.get(0));
        }
        row(title, missed.isEmpty() && !all.isEmpty() ? List.of("all " + all.size() + " " + verb) : missed);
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

    private static String percent(long part, long whole) {
        return part > 0 && 100 * part < whole ? "<1%" : 100 * part / whole + "%";
    }
}
