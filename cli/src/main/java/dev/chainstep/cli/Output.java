package dev.chainstep.cli;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.chainstep.properties.Progress;
import dev.chainstep.properties.Recorder;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.report.SummaryText;
import dev.chainstep.properties.report.SystemResult;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Where a command's results go, and in which form. */
final class Output {
    private static final Duration GRACE = Duration.ofSeconds(5);

    /** A command's work. It reports each result as soon as it has it. */
    interface Job {
        void run(RunOptions options, Consumer<SystemResult> report);
    }

    @Spec(Spec.Target.MIXEE)
    private @Nullable CommandSpec command;

    @Option(names = "--out", paramLabel = "DIR", description = "Where failures and reports go; default chainstep-out.")
    private Path out = Path.of("chainstep-out");

    @Option(
            names = "--json",
            description = "Print the summary as one JSON object, and nothing else on standard output.")
    boolean json;

    @Option(
            names = {"-v", "--verbose"},
            description = "Tell every step and check on standard error.")
    private boolean verbose;

    PrintWriter stdout() {
        return requireNonNull(command).commandLine().getOut();
    }

    /** Where text for people goes. */
    PrintWriter text() {
        return json ? requireNonNull(command).commandLine().getErr() : stdout();
    }

    RunOptions options() {
        Logging.tellStory(verbose);
        return RunOptions.defaults().withOut(out).withProgress(new Progress());
    }

    /** Runs a job, prints its results, and gives the exit status. A signal ends it early, with what it has by then. */
    int report(RunOptions options, @Nullable Path recording, Job job) {
        return stoppable(options.progress(), () -> {
            double cpuBefore = CpuTime.seconds();
            List<SystemResult> results = new ArrayList<>();
            try (Recorder recorder = recording == null ? null : new Recorder(recording)) {
                job.run(recorder == null ? options : options.withRecorder(recorder), result -> {
                    results.add(result);
                    result.findings().forEach(finding -> text().println(finding.text()));
                    text().print(SummaryText.of(result));
                    text().flush();
                });
            }
            if (json) {
                stdout().println(Summaries.of(options.seed(), results, CpuTime.seconds() - cpuBefore));
            }
            return ExitStatus.of(results);
        });
    }

    int stoppable(Progress progress, java.util.function.IntSupplier work) {
        CountDownLatch done = new CountDownLatch(1);
        Thread hook = new Thread(() -> {
            progress.stop();
            boolean unused = Uninterruptibles.awaitUninterruptibly(done, GRACE);
        });
        Runtime.getRuntime().addShutdownHook(hook);
        try {
            return work.getAsInt();
        } finally {
            text().flush();
            done.countDown();
            if (!progress.isStopped()) {
                Runtime.getRuntime().removeShutdownHook(hook);
            }
        }
    }
}
