package dev.chainstep.cli;

import dev.chainstep.properties.report.Printable;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.NoVerdictException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The {@code chainstep} command. */
@Command(
        name = "chainstep",
        description = "Model-based, stateful testing of blockchain protocols.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Main.Version.class,
        usageHelpWidth = 100,
        subcommands = {
            RunCommand.class,
            FileCommands.Check.class,
            FileCommands.Replay.class,
            FileCommands.Shrink.class,
            ExplainCommand.class,
            FaultsCommand.class,
            ServeCommand.class,
            ReportCommand.class
        },
        footer = {
            "",
            "Exit status: 0 everything held, 1 a property broke, 2 bad usage or input, 3 no verdict.",
            "Example: chainstep run update --fault cutoff-ignored"
        })
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        PrintWriter out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
        PrintWriter err = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
        System.exit(run(out, err, arguments));
    }

    /** Runs one command, and returns its exit status. */
    public static int run(PrintWriter out, PrintWriter err, String... arguments) {
        try {
            return new CommandLine(new Main())
                    .setOut(out)
                    .setErr(err)
                    // A file's name may begin with @.
                    .setExpandAtFiles(false)
                    .registerConverter(Duration.class, Durations::parse)
                    .setParameterExceptionHandler((problem, given) -> misused(problem, err))
                    .setExecutionExceptionHandler((problem, command, parsed) -> failed(problem, err))
                    .execute(arguments);
        } catch (Error e) {
            return failed(e, err);
        } finally {
            out.flush();
            err.flush();
        }
    }

    private static int misused(CommandLine.ParameterException problem, PrintWriter err) {
        err.println("chainstep: " + Printable.line(Misuse.explain(problem)));
        err.println("See " + problem.getCommandLine().getCommandSpec().qualifiedName() + " --help");
        return ExitStatus.BAD_INPUT;
    }

    private static int failed(Throwable problem, PrintWriter err) {
        if (problem instanceof BadInputException) {
            err.println("chainstep: " + Printable.line(String.valueOf(problem.getMessage())));
            return ExitStatus.BAD_INPUT;
        } else if (problem instanceof NoVerdictException) {
            err.print(Printable.lines("", "chainstep: no verdict: " + problem.getMessage()));
        } else if (problem instanceof OutOfMemoryError) {
            err.println("chainstep: no verdict: out of memory; give Java more, as in JAVA_OPTS=-Xmx4g");
        } else {
            err.println("chainstep: no verdict: a model, a plug-in or Chainstep itself failed");
            problem.printStackTrace(err);
        }
        return ExitStatus.NO_VERDICT;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "chainstep "
                        + Objects.requireNonNullElse(
                                Main.class.getPackage().getImplementationVersion(), "(not packaged)")
            };
        }
    }
}
