package dev.chainstep.engine.internal.report;

import dev.chainstep.properties.report.Printable;
import dev.chainstep.properties.report.SystemResult.Insight;
import java.util.stream.Collectors;

/** The lines that ran, in the format that genhtml, editors and coverage services read. A line counts 1 or 0. */
final class Lcov {
    private Lcov() {}

    /** Empty if no source was at hand. */
    static String of(Report report) {
        return report.systems().stream()
                .flatMap(system -> system.reached().sources().stream())
                .filter(source ->
                        source.lines().stream().anyMatch(line -> !line.text().isEmpty()))
                .map(Lcov::recordOf)
                .collect(Collectors.joining());
    }

    private static String recordOf(Insight.Source source) {
        StringBuilder text = new StringBuilder("SF:" + Printable.line(source.path()) + "\n");
        source.lines().forEach(line -> text.append("DA:" + line.number() + (line.ran() ? ",1\n" : ",0\n")));
        long ran = source.lines().stream().filter(Insight.Line::ran).count();
        return text + "LF:" + source.lines().size() + "\nLH:" + ran + "\nend_of_record\n";
    }
}
