package dev.chainstep.cli;

import static java.util.Objects.requireNonNull;

import dev.chainstep.engine.RunReport;
import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.Progress;
import dev.chainstep.properties.Recorder;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.report.SystemResult;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Where a command's results go, and in which form. */
final class Output {
    /** A command's work. It reports each result as soon as it has it. */
    interface Job {
        void run(RunOptions options, BiConsumer<Narrator, SystemResult> report);
    }

    @Spec(Spec.Target.MIXEE)
    private @Nullable CommandSpec command;

    @Option(names = "--out", paramLabel = "DIR", description = "Where failures and reports go; default chainstep-out.")
    Path out = Path.of("chainstep-out");

    @Option(
            names = "--json",
            description = "Print the summary as one JSON object, and nothing else on standard output.")
    private boolean json;

    @Option(
            names = {"-v", "--verbose"},
            description = "Tell every step and check on standard error.")
    private boolean verbose;

    @Option(
            names = "--full-command",
            description = "Write the arguments of an exec: command into the report files too.")
    private boolean fullCommand;

    private @Nullable ProgressBar bar;

    PrintWriter stdout() {
        return commandLine().getOut();
    }

    /** Where text for people goes. */
    PrintWriter text() {
        return json ? commandLine().getErr() : stdout();
    }

    boolean showsColour() {
        return (json ? Terminal.STDERR : Terminal.STDOUT).showsColour();
    }

    void printJson(Supplier<String> summary) {
        if (json) {
            stdout().println(summary.get());
        }
    }

    RunReport newReport(RunOptions options) {
        RunReport report = Invocation.newReport(commandLine(), options, showsColour());
        if (!fullCommand) {
            Invocation.hideArguments(commandLine(), report);
        }
        return report;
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
            RunReport report = newReport(options);
            try (Recorder recorder = recording == null ? null : new Recorder(recording)) {
                job.run(
                        recorder == null ? options : options.withRecorder(recorder),
                        (narrator, result) -> tell(report.add(narrator, result)));
            } catch (RuntimeException e) {
                if (!report.isEmpty()) {
                    report.addProblem("the run ended in an error: " + e.getMessage());
                    store(report);
                }
                throw e;
            }
            return conclude(options, report, () -> report.json(CpuTime.seconds() - cpuBefore));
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
    int conclude(RunOptions options, RunReport report, Supplier<String> summary) {
        if (options.progress().isStopped()) {
            report.addProblem("the run was stopped before its end");
        }
        store(report);
        printJson(summary);
        return ExitStatus.of(report);
    }

    private void store(RunReport report) {
        requireNonNull(bar).close();
        text().println(report.write(out));
    }

    private CommandLine commandLine() {
        return requireNonNull(command).commandLine();
    }
}
