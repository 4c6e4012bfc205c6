package dev.chainstep.cli;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.engine.internal.report.Report;
import dev.chainstep.engine.internal.report.ReportFiles;
import dev.chainstep.engine.internal.report.SystemReport;
import dev.chainstep.engine.internal.report.TraceViews;
import dev.chainstep.properties.Progress;
import dev.chainstep.properties.Recorder;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.report.SystemResult;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Where a command's results go, and in which form. */
final class Output {
    /** A command's work. It reports each result as soon as it has it. */
    interface Job {
        void run(RunOptions options, Consumer<SystemResult> report);
    }

    @Spec(Spec.Target.MIXEE)
    private @Nullable CommandSpec command;

    @Option(names = "--out", paramLabel = "DIR", description = "Where failures and reports go; default chainstep-out.")
    Path out = Path.of("chainstep-out");

    @Option(
            names = "--json",
            description = "Print the summary as one JSON object, and nothing else on standard output.")
    boolean json;

    @Option(
            names = {"-v", "--verbose"},
            description = "Tell every step and check on standard error.")
    private boolean verbose;

    private @Nullable ProgressBar bar;

    PrintWriter stdout() {
        return commandLine().getOut();
    }

    /** Where text for people goes. */
    PrintWriter text() {
        return json ? commandLine().getErr() : stdout();
    }

    Palette palette() {
        return Palette.of(json ? Terminal.STDERR : Terminal.STDOUT);
    }

    RunOptions options() {
        Logging.tellStory(verbose);
        return RunOptions.defaults().withOut(out).withProgress(new Progress());
    }

    /**
     * Runs a job, prints and stores its results, and gives the exit status.
     *
     * @param searches how many searches the job makes, each with the options' budget; 0 if it reads files
     */
    int report(RunOptions options, int searches, @Nullable Path recording, Job job) {
        return stoppable(options, searches, () -> {
            double cpuBefore = CpuTime.seconds();
            List<SystemReport> systems = new ArrayList<>();
            TraceViews views = new TraceViews();
            try (Recorder recorder = recording == null ? null : new Recorder(recording)) {
                job.run(recorder == null ? options : options.withRecorder(recorder), result -> {
                    SystemReport system = SystemReport.of(result, null, views);
                    systems.add(system);
                    tell(palette().system(system));
                });
            } catch (RuntimeException e) {
                if (!systems.isEmpty()) {
                    store(options, systems, List.of("the run ended in an error: " + e.getMessage()));
                }
                throw e;
            }
            return conclude(
                    options, systems, (report, page) -> Summaries.of(report, CpuTime.seconds() - cpuBefore, page));
        });
    }

    /** Shows the work's progress. A signal ends it early, with what it has by then. */
    int stoppable(RunOptions options, int searches, IntSupplier work) {
        PrintWriter err = commandLine().getErr();
        try (StopSignal unused = new StopSignal(options.progress(), err);
                ProgressBar shown = new ProgressBar(options, searches, err, verbose ? 0 : Terminal.STDERR.columns())) {
            bar = shown;
            shown.start();
            int status = work.getAsInt();
            text().flush();
            return status;
        }
    }

    /** Prints the result of one search. */
    void tell(String lines) {
        requireNonNull(bar).endSearch(() -> {
            text().print(lines);
            text().flush();
        });
    }

    /** Writes the run's files, prints its JSON summary if that is asked for, and gives the exit status. */
    int conclude(RunOptions options, List<SystemReport> systems, BiFunction<Report, @Nullable Path, String> summary) {
        Stored stored = store(
                options,
                systems,
                options.progress().isStopped() ? List.of("the run was stopped before its end") : List.of());
        if (json) {
            stdout().println(summary.apply(stored.report, stored.page));
        }
        return ExitStatus.of(stored.report.verdict());
    }

    private record Stored(Report report, @Nullable Path page) {}

    @CanIgnoreReturnValue
    private Stored store(RunOptions options, List<SystemReport> systems, List<String> problems) {
        requireNonNull(bar).close();
        Report report = new Report(List.of(Invocation.of(commandLine(), options)), problems, systems);
        ReportFiles.Written written = ReportFiles.ofRun(report, out);
        text().println(written.line());
        return new Stored(report, written.page());
    }

    private CommandLine commandLine() {
        return requireNonNull(command).commandLine();
    }
}
