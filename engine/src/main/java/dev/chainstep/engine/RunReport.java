package dev.chainstep.engine;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Lists;
import dev.chainstep.engine.internal.report.Hunt;
import dev.chainstep.engine.internal.report.JsonSummary;
import dev.chainstep.engine.internal.report.Merger;
import dev.chainstep.engine.internal.report.Palette;
import dev.chainstep.engine.internal.report.Report;
import dev.chainstep.engine.internal.report.ReportFiles;
import dev.chainstep.engine.internal.report.Secrets;
import dev.chainstep.engine.internal.report.SystemReport;
import dev.chainstep.engine.internal.report.TraceViews;
import dev.chainstep.engine.internal.report.Verdict;
import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.simulator.BuiltinNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the results of a run, and gives them as text, as JSON, and as files: the page, XML, Markdown and record. */
public final class RunReport {
    private final List<Report.Run> runs;
    private final boolean merged;
    private final Palette palette;
    private final List<String> problems;
    private final List<SystemReport> systems;
    private final List<Hunt> hunts = new ArrayList<>();
    private final Secrets secrets = new Secrets();
    private final TraceViews views = new TraceViews();
    private final Stopwatch sinceLastResult = Stopwatch.createStarted();
    private @Nullable Path page;

    private RunReport(Report start, boolean merged, boolean coloured) {
        runs = start.runs();
        problems = new ArrayList<>(start.problems());
        systems = new ArrayList<>(start.systems());
        this.merged = merged;
        palette = new Palette(coloured);
    }

    /**
     * A report with no results yet.
     *
     * @param settings all but the seed that must be the same in every shard of the run
     * @param coloured whether its text is for a terminal that shows colours
     */
    public static RunReport of(String command, List<String> settings, RunOptions options, boolean coloured) {
        return new RunReport(
                new Report(List.of(Report.Run.of(command, options, settings)), List.of(), List.of()), false, coloured);
    }

    /** The sum of the runs that are recorded in these folders, at any depth. */
    public static RunReport merge(List<Path> folders, boolean coloured) {
        return new RunReport(Merger.merge(folders), true, coloured);
    }

    /** Adds a system's result, and gives its text. */
    public String add(Narrator narrator, SystemResult result) {
        return palette.system(keep(narrator, result, null));
    }

    /** Adds a search that had to find a seeded fault, and gives its line. */
    public String addHunt(Narrator narrator, SystemResult result, BuiltinNode.SeededFault fault, double cpuSeconds) {
        SystemReport system = keep(narrator, result, fault.name());
        Hunt hunt = new Hunt(result.system(), fault, system, cpuSeconds);
        hunts.add(hunt);
        return hunt.finding().isPresent() ? hunt.line() : palette.heading(system.verdict(), hunt.line());
    }

    /** Adds a seeded fault that is only listed, and gives its line. */
    public String addFault(String system, BuiltinNode.SeededFault fault) {
        Hunt listed = new Hunt(system, fault, null, 0);
        hunts.add(listed);
        return listed.line();
    }

    /** Says why the whole proves less than its systems say. It can then no longer pass. */
    public void addProblem(String problem) {
        problems.add(problem);
    }

    /** The files will hold {@code standIn} wherever the text and the JSON hold {@code secret}. */
    public void hide(String secret, String standIn) {
        secrets.add(secret, standIn);
    }

    public boolean isEmpty() {
        return systems.isEmpty();
    }

    public boolean passed() {
        return report().verdict() == Verdict.PASSED;
    }

    /** A run that neither passed nor failed gave no verdict. */
    public boolean failed() {
        return report().verdict() == Verdict.FAILED;
    }

    /** The text of every system, and then the verdict on the whole. */
    public String text() {
        return String.join("", Lists.transform(systems, palette::system)) + palette.whole(report());
    }

    /** Writes the files, and gives the line that says where the page is, or why there is none. */
    public String write(Path folder) {
        Report shown = secrets.hideIn(report());
        ReportFiles.Written written = merged ? ReportFiles.ofMerge(shown, folder) : ReportFiles.ofRun(shown, folder);
        page = written.page();
        return written.line();
    }

    public String json(double cpuSeconds) {
        return JsonSummary.of(report(), cpuSeconds, page);
    }

    /** The JSON of the faults that were listed or hunted. */
    public String faultsJson() {
        return JsonSummary.ofFaults(runs.get(0).seed(), hunts, page);
    }

    private SystemReport keep(Narrator narrator, SystemResult result, @Nullable String hunted) {
        SystemReport system = SystemReport.of(
                narrator, result, hunted, sinceLastResult.elapsed(), finding -> views.of(narrator, finding));
        systems.add(system);
        sinceLastResult.reset().start();
        return system;
    }

    private Report report() {
        return new Report(runs, problems, systems);
    }
}
