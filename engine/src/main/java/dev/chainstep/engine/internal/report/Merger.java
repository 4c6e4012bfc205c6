package dev.chainstep.engine.internal.report;

import com.google.common.base.Strings;
import dev.chainstep.sut.BadInputException;
import java.io.File;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Adds stored runs up to one report. */
public final class Merger {
    private final Map<String, Report> runs = new LinkedHashMap<>();
    private final Map<String, SystemReport> systems = new LinkedHashMap<>();
    private final Set<String> problems = new LinkedHashSet<>();
    private final ShardSets shards = new ShardSets();

    private Merger() {}

    /** @throws BadInputException if a file cannot be read, or there is no run at all */
    public static Report merge(List<Path> folders) {
        Merger merger = new Merger();
        for (Path folder : folders) {
            List<Path> files = StoredReport.in(folder);
            if (files.isEmpty()) {
                merger.problems.add(folder + " holds no run (no *" + StoredReport.SUFFIX + " file)");
            }
            files.forEach(merger::add);
        }
        if (merger.runs.isEmpty()) {
            throw new BadInputException(String.join("; ", merger.problems));
        }
        merger.problems.addAll(merger.shards.problems());
        return new Report(
                merger.runs.values().stream()
                        .map(report -> report.runs().get(0))
                        .toList(),
                List.copyOf(merger.problems),
                // Outside one search, failures that look alike may be of other files or SUTs.
                merger.systems.values().stream()
                        .map(system -> merger.shards.areOneSearch(system.title()) ? system.withoutRepeats() : system)
                        .toList());
    }

    private void add(Path file) {
        Report report = StoredReport.read(file);
        Report.Run run = report.runs().get(0);
        report.systems().forEach(system -> shards.add(system.title(), run));
        if (runs.putIfAbsent(run.id(), report) != null) {
            return;
        }
        String name = run.shards() > 1 ? "shard " + run.shard() + "/" + run.shards() : run.id();
        report.problems().forEach(problem -> problems.add(name + ": " + problem));
        if (report.systems().isEmpty()) {
            problems.add(name + ": nothing was checked");
        }
        for (SystemReport system : report.systems()) {
            List<FailureReport> failures = system.failures().stream()
                    .map(failure -> beside(file, failure))
                    .toList();
            systems.merge(system.title(), system.withFailures(failures), SystemReport::plus);
        }
    }

    private static FailureReport beside(Path storedRun, FailureReport failure) {
        String name = Strings.nullToEmpty(failure.file()).replaceFirst("(?s).*[/\\\\]", "");
        File saved = new File(storedRun.toFile().getParentFile(), name);
        return !name.isEmpty() && saved.isFile() ? failure.movedTo(saved.toPath()) : failure;
    }
}
