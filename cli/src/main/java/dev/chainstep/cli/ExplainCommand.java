package dev.chainstep.cli;

import static java.util.Objects.requireNonNull;

import dev.chainstep.engine.TraceFiles;
import dev.chainstep.properties.Suite;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "explain",
        description = "Tell when, why and how a key went through its states.",
        footer = {"", "Example: chainstep explain failure.jsonl impl/3"})
final class ExplainCommand implements Callable<Integer> {
    @Spec
    private @Nullable CommandSpec command;

    @Parameters(
            index = "0",
            paramLabel = "FILE",
            description = "A recording or a failure. A script is explained as the model runs it.")
    private Path file = Path.of("");

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "KEY",
            description = "A key, or a pattern such as 'impl/*'. By default, the main keys that change.")
    private @Nullable String key;

    @Option(names = "--trace", paramLabel = "NAME", description = "Only the trace of this name, in a file of several.")
    private @Nullable String trace;

    @Option(
            names = "--junit",
            arity = "0..1",
            paramLabel = "SUITE",
            description =
                    "Print the trace as a JUnit test instead. SUITE is Java for the suite with its SUT; by default the system's own.")
    private @Nullable String junit;

    @Mixin
    private Plugins plugins = new Plugins();

    @Mixin
    private ContractOptions contracts = new ContractOptions();

    @Override
    public Integer call() {
        PrintWriter out = requireNonNull(command).commandLine().getOut();
        if (junit != null) {
            out.print(TraceFiles.asJUnitTest(file, trace, plugins::suite, this::suiteInJava));
            out.flush();
            return ExitStatus.PASSED;
        }
        Map<String, Suite<?, ?>> suites = new HashMap<>();
        TraceFiles.explain(
                file,
                trace,
                key,
                system -> suites.computeIfAbsent(system, name -> contracts.suiteFor(name, new SutOptions(), plugins)),
                out);
        return ExitStatus.PASSED;
    }

    private String suiteInJava(String system) {
        return requireNonNull(junit).isEmpty()
                ? "new "
                        + requireNonNull(plugins.systems().get(system))
                                .getClass()
                                .getCanonicalName() + "().suite()"
                : junit;
    }
}
