package dev.chainstep.cli;

import dev.chainstep.engine.RunReport;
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
        RunReport report = RunReport.merge(folders, output.showsColour());
        output.text().print(report.text());
        output.text().println(report.write(output.out));
        output.printJson(() -> report.json(CpuTime.seconds()));
        return ExitStatus.of(report);
    }
}
