package dev.chainstep.engine.internal.report;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.report.Printable;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.properties.report.SystemResult.Insight;
import java.util.ArrayList;
import java.util.List;

/** A system's verdict, its SUT and what went untested, for a terminal. The page has what was reached. */
public final class SummaryText {
    private static final int WIDTH = 110;
    private static final int INDENT = 12;
    private static final int LONGEST_LIST = 280;

    private SummaryText() {}

    public static String of(Narrator narrator, SystemResult result) {
        return of(SystemReport.of(narrator, result));
    }

    static String of(SystemReport report) {
        StringBuilder text = new StringBuilder(Printable.line(report.title() + ": " + report.headline()) + "\n");
        report.noVerdict().forEach(why -> text.append(Printable.lines("  ", why)));
        text.append(row("SUT", report.sut().isEmpty() ? List.of() : List.of(report.sut())));
        text.append(functions(report.reached()));
        List<Untested> untested = Untested.in(report);
        untested.forEach(kind -> text.append(row("untested", some(kind))));
        if (untested.isEmpty() && report.verdict() == Verdict.PASSED) {
            text.append(row("tested", all(report.reached())));
        }
        report.unchecked().forEach(sentence -> text.append(row("unchecked", List.of(sentence))));
        return text
                + row(
                        "known",
                        Lists.transform(
                                report.reached().known(),
                                known -> Printable.count(known.count(), "trace") + " steered round " + known.name()));
    }

    /** How many calls were made in all, and the accepted share of each function that is no view. */
    private static String functions(Reached reached) {
        long made = reached.functions().stream().mapToLong(Insight.Calls::made).sum();
        List<String> shares = reached.functions().stream()
                .filter(calls -> !calls.isView())
                .map(calls -> calls.function() + " " + Printable.percent(calls.accepted(), calls.made())
                        + (calls.outOfGas() == 0 ? "" : " (" + Printable.number(calls.outOfGas()) + " out of gas)"))
                .toList();
        return row(
                        "calls",
                        made == 0 ? List.of() : List.of(Printable.number(made) + " in all, with views and exploring"))
                + row("accepted", shares);
    }

    /** The first few lines of names. The page and the JSON have them all. */
    private static List<String> some(Untested kind) {
        List<String> names =
                new ArrayList<>(List.of(kind.what() + ": " + kind.names().get(0)));
        while (names.size() < kind.names().size() && String.join(", ", names).length() < LONGEST_LIST) {
            names.add(kind.names().get(names.size()));
        }
        if (names.size() < kind.names().size()) {
            names.add("and " + (kind.names().size() - names.size()) + " more");
        }
        return names;
    }

    private static List<String> all(Reached reached) {
        return ImmutableMap.of(
                        "property", reached.properties(), "action", reached.actions(), "rejection", reached.reasons())
                .entrySet()
                .stream()
                .filter(kind -> !kind.getValue().isEmpty())
                .map(kind -> "every " + kind.getKey() + " (" + kind.getValue().size() + ")")
                .toList();
    }

    private static String row(String title, List<String> items) {
        StringBuilder text = new StringBuilder();
        StringBuilder line = new StringBuilder(Strings.padEnd("  " + title, INDENT, ' '));
        for (int i = 0; i < items.size(); i++) {
            String item = " " + Printable.line(items.get(i)) + (i + 1 < items.size() ? "," : "");
            if (i > 0 && line.length() + item.length() > WIDTH) {
                text.append(line).append('\n');
                line = new StringBuilder(" ".repeat(INDENT + 2));
            }
            line.append(item);
        }
        return items.isEmpty() ? "" : text.append(line).append('\n').toString();
    }
}
