package dev.chainstep.cli;

import com.google.common.collect.Lists;
import dev.chainstep.properties.report.Printable;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.process.ProcessSut;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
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
            UnitCommand.class,
            ExplainCommand.class,
            FaultsCommand.class,
            CheckAdapterCommand.class,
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
        PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);
        PrintWriter err = new PrintWriter(PluginOutput.STDERR, true, StandardCharsets.UTF_8);
        PluginOutput printed = PluginOutput.capture();
        ProcessSut.endAllDescendantsAtExit();
        int status = run(out, err, arguments);
        printed.tell(err, status == ExitStatus.PASSED);
        System.exit(status);
    }

    /** Runs one command, and returns its exit status. */
    public static int run(PrintWriter out, PrintWriter err, String... arguments) {
        int status = execute(out, err, arguments);
        String exit = Exits.takeLast();
        if (out.checkError()) {
            err.println("chainstep: cannot write to standard output; is the disk full, or the pipe closed?");
        } else if (exit != null && status == ExitStatus.PASSED) {
            err.println("chainstep: no verdict: a class from --classpath " + Printable.line(exit));
        }
        err.flush();
        return status == ExitStatus.PASSED && (out.checkError() || exit != null) ? ExitStatus.NO_VERDICT : status;
    }

    private static int execute(PrintWriter out, PrintWriter err, String... arguments) {
        try {
            refuseMisspeltNames(arguments);
            return new CommandLine(new Main())
                    .setOut(out)
                    .setErr(err)
                    // A file's name may begin with @.
                    .setExpandAtFiles(false)
                    .registerConverter(Duration.class, Durations::parse)
                    .setParameterExceptionHandler((problem, given) -> misused(problem, err))
                    .setExecutionExceptionHandler((problem, command, parsed) -> failed(problem, err))
                    .execute(arguments);
        } catch (BadInputException | Error e) {
            return failed(e, err);
        }
    }

    /** Java puts U+FFFD for bytes that the locale lacks, and would then read and write under another name. */
    private static void refuseMisspeltNames(String... arguments) {
        for (String name : Lists.asList(System.getProperty("user.dir"), arguments)) {
            if (name.contains("\uFFFD")) {
                throw new BadInputException("Java cannot spell " + name + " in this locale; set LC_ALL=C.UTF-8");
            }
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
