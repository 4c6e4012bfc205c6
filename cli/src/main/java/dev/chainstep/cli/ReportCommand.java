package dev.chainstep.cli;

import dev.chainstep.engine.internal.report.Merger;
import dev.chainstep.engine.internal.report.Report;
import dev.chainstep.engine.internal.report.ReportFiles;
import dev.chainstep.properties.report.Printable;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "report",
        description =
                "Merge stored runs into one report. An incomplete or inconsistent set of shards gives no verdict.",
        footer = {"", "Example: chainstep report shard-1 shard-2 --out merged"})
final class ReportCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "DIR",
            arity = "1..*",
            description = "Folders that runs wrote to, searched at any depth, or *.run.json files.")
    private List<Path> folders = new ArrayList<>();

    @Mixin
    private Output output = new Output();

    @Override
    public Integer call() {
        Report report = Merger.merge(folders);
        PrintWriter text = output.text();
        report.systems().forEach(system -> text.print(output.palette().system(system)));
        text.println(output.palette()
                .heading(
                        report.verdict(),
                        Printable.count(report.runs().size(), "run") + ": "
                                + report.verdict().word()));
        report.problems().forEach(problem -> text.println("  " + Printable.line(problem)));
        ReportFiles.Written written = ReportFiles.ofMerge(report, output.out);
        text.println(written.line());
        if (output.json) {
            output.stdout().println(Summaries.of(report, CpuTime.seconds(), written.page()));
        }
        return ExitStatus.of(report.verdict());
    }
}
