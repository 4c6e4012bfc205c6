package dev.chainstep.engine.internal.report;

import dev.chainstep.model.Value;
import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.report.Printable;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.sut.internal.json.AtomicFile;
import dev.chainstep.sut.internal.json.FileErrors;
import dev.chainstep.sut.internal.json.RecordForm;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Writes a report's files. They share a name that no other run has, and each appears whole or not at all. */
public final class ReportFiles {
    /**
     * What became of the files.
     *
     * @param page null if they could not be written
     * @param line says where the page is, or why there is none
     */
    public record Written(@Nullable Path page, String line) {}

    private ReportFiles() {}

    /** The page, the JUnit XML, the Markdown summary, the lines that ran, and the stored run. */
    public static Written ofRun(Report report, Path folder) {
        return write(report, folder, report.runs().get(0).id(), (data, stem) -> {
            forCi(report, stem);
            AtomicFile.write(Path.of(stem + StoredReport.SUFFIX), StoredReport.write(data));
        });
    }

    /** No stored run, so that a later merge of the same folder counts nothing twice. */
    public static Written ofMerge(Report report, Path folder) {
        return write(report, folder, newId("report"), (data, stem) -> forCi(report, stem));
    }

    /** For a test's failure message: writes the page alone, and gives the line that names it, if anything is saved. */
    public static String pageOf(Narrator narrator, SystemResult result, RunOptions options) {
        return options.out()
                .map(folder -> {
                    Report.Run run = Report.Run.of("a test of " + result.system(), options, List.of());
                    TraceViews views = new TraceViews();
                    Report report = new Report(
                            List.of(run),
                            List.of(),
                            List.of(SystemReport.of(
                                    narrator, result, null, Duration.ZERO, finding -> views.of(narrator, finding))));
                    return "  "
                            + write(report, folder, run.id(), (data, stem) -> {})
                                    .line() + "\n";
                })
                .orElse("");
    }

    /** Sorts by time, in UTC. */
    static String newId(String kind) {
        return String.format(
                Locale.ROOT,
                "%s-%2$tY%2$tm%2$td-%2$tH%2$tM%2$tS-%3$08x",
                kind,
                LocalDateTime.now(ZoneOffset.UTC),
                UUID.randomUUID().hashCode());
    }

    private interface Companions {
        void write(Value data, Path stem) throws IOException;
    }

    private static Written write(Report report, Path folder, String id, Companions companions) {
        Path page = folder.resolve(id + ".html");
        Report shown = report.abridged();
        Value data = RecordForm.valueOf(shown);
        try {
            companions.write(data, folder.resolve(id));
            AtomicFile.write(page, HtmlPage.of(shown, data));
            return new Written(page, Printable.line("report: " + page));
        } catch (IOException e) {
            return new Written(
                    null, Printable.line("no report: cannot write to " + folder + ": " + FileErrors.explain(e)));
        }
    }

    private static void forCi(Report report, Path stem) throws IOException {
        AtomicFile.write(Path.of(stem + ".junit.xml"), JUnitXml.of(report));
        AtomicFile.write(Path.of(stem + ".md"), MarkdownSummary.of(report.abridged()));
        String lcov = Lcov.of(report);
        if (!lcov.isEmpty()) {
            AtomicFile.write(Path.of(stem + ".lcov"), lcov);
        }
    }
}
