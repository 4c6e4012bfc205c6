package dev.chainstep.cli;

import static java.util.Objects.requireNonNull;

import dev.chainstep.engine.AdapterCheck;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Suite;
import dev.chainstep.sut.BadInputException;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "check-adapter",
        description = "Check an adapter against the process protocol, and say what it gets wrong and leaves out.",
        footer = {"", "Example: chainstep check-adapter update --sut 'exec:python3 node.py'"})
final class CheckAdapterCommand implements Callable<Integer> {
    private static final String EXEC = "exec:";

    @Spec
    private @Nullable CommandSpec command;

    @Parameters(paramLabel = "SYSTEM")
    private String system = "";

    @Option(names = "--sut", required = true, paramLabel = "exec:COMMAND", description = "The adapter's process.")
    private String sut = "";

    @Option(
            names = "--step-timeout",
            converter = Durations.Positive.class,
            paramLabel = "TIME",
            description = "When it counts as hung; default 10s.")
    private Duration stepTimeout = RunOptions.defaults().stepTimeout();

    @Option(names = "--traces", paramLabel = "N", description = "How many traces to send, in at most 10 s; default 30.")
    private long traces = 30;

    @Mixin
    private Plugins plugins = new Plugins();

    @Mixin
    private JudgingOptions judging = new JudgingOptions();

    @Override
    public Integer call() {
        if (!sut.startsWith(EXEC)) {
            throw new BadInputException("an adapter is given as --sut 'exec:COMMAND'");
        } else if (traces < 1) {
            throw new BadInputException("--traces must be more than 0");
        }
        Offers offers = new Offers();
        Suite<?, ?> suite = judging.applyTo(plugins.suite(system), offers);
        offers.refuseUnknown();
        RunOptions options = RunOptions.defaults()
                .withSeed(1)
                .withTraces(traces)
                .withLongestTrace(100)
                .withTime(Duration.ofSeconds(10))
                .withStepTimeout(stepTimeout);
        AdapterCheck check = AdapterCheck.of(suite, sut.substring(EXEC.length()), options);
        requireNonNull(command).commandLine().getOut().print(check.text());
        return check.passed() ? ExitStatus.PASSED : ExitStatus.FAILED;
    }
}
