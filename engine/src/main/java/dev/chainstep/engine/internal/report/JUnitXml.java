package dev.chainstep.engine.internal.report;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.xml.XmlEscapers;
import dev.chainstep.model.internal.Records;
import dev.chainstep.properties.report.Printable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A report as CI servers read it: a test suite for each system, and a test case for each property and each further
 * failure of it. Servers follow a test by its name, so the name is the same whatever the seed and the result.
 */
final class JUnitXml {
    private enum Result {
        PASSED,
        FAILURE,
        ERROR,
        SKIPPED
    }

    private record Case(String name, Result result, String message, String details) {}

    private JUnitXml() {}

    static String of(Report report) {
        StringBuilder xml =
                new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"chainstep\">\n");
        report.systems()
                .forEach(system -> suite(xml, system.title(), cases(system), system.millis(), system.unchecked()));
        if (!report.problems().isEmpty()) {
            suite(xml, "run", List.of(noVerdict(report.problems())), 0, List.of());
        }
        return xml.append("</testsuites>\n").toString();
    }

    private static List<Case> cases(SystemReport system) {
        if (system.hunted() != null) {
            return List.of(
                    system.verdict() == Verdict.NO_VERDICT
                            ? noVerdict(system.noVerdict())
                            : new Case(
                                    "the fault is found",
                                    system.verdict() == Verdict.PASSED ? Result.PASSED : Result.FAILURE,
                                    system.headline(),
                                    ""));
        }
        List<Case> cases = new ArrayList<>();
        Set<String> broken = new HashSet<>();
        Multiset<String> named = HashMultiset.create();
        for (FailureReport failure : system.failures()) {
            failure.broken().forEach(breach -> broken.add(breach.property()));
            int earlier = named.add(failure.property(), 1);
            cases.add(new Case(
                    failure.property() + (earlier == 0 ? "" : " (" + (earlier + 1) + ")"),
                    Result.FAILURE,
                    failure.trace() + ": " + failure.message(),
                    failure.text()));
        }
        for (Reached.Property property : system.reached().properties()) {
            if (!broken.contains(property.id())) {
                cases.add(new Case(
                        property.id(),
                        property.exercised() > 0 ? Result.PASSED : Result.SKIPPED,
                        "never exercised",
                        ""));
            }
        }
        if (!system.noVerdict().isEmpty()) {
            cases.add(noVerdict(system.noVerdict()));
        }
        return cases;
    }

    private static Case noVerdict(List<String> reasons) {
        return new Case("verdict", Result.ERROR, "no verdict: " + String.join("; ", reasons), "");
    }

    private static void suite(StringBuilder xml, String name, List<Case> cases, long millis, List<String> unchecked) {
        xml.append("  <testsuite name=\"%s\" tests=\"%s\" failures=\"%s\" errors=\"%s\" skipped=\"%s\" time=\"%s\">\n"
                .formatted(
                        attribute(name),
                        cases.size(),
                        count(cases, Result.FAILURE),
                        count(cases, Result.ERROR),
                        count(cases, Result.SKIPPED),
                        BigDecimal.valueOf(millis, 3)));
        for (Case each : cases) {
            // The same steps test every property, so the cases share the time evenly.
            xml.append("    <testcase classname=\"chainstep.%s\" name=\"%s\" time=\"%s\""
                    .formatted(attribute(name), attribute(each.name), BigDecimal.valueOf(millis / cases.size(), 3)));
            xml.append(
                    each.result == Result.PASSED
                            ? "/>\n"
                            : ">\n      <%1$s message=\"%2$s\">%3$s</%1$s>\n    </testcase>\n"
                                    .formatted(
                                            Records.nameOf(each.result),
                                            attribute(each.message),
                                            content("", each.details)));
        }
        if (!unchecked.isEmpty()) {
            xml.append("    <system-out>")
                    .append(content("unchecked: ", String.join("\n", unchecked)))
                    .append("</system-out>\n");
        }
        xml.append("  </testsuite>\n");
    }

    private static long count(List<Case> cases, Result result) {
        return cases.stream().filter(each -> each.result == result).count();
    }

    private static String attribute(String text) {
        return XmlEscapers.xmlAttributeEscaper().escape(Printable.line(text));
    }

    private static String content(String indent, String text) {
        return XmlEscapers.xmlContentEscaper().escape(Printable.lines(indent, text));
    }
}
