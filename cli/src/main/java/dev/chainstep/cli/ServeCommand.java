package dev.chainstep.cli;

import dev.chainstep.properties.Suite;
import dev.chainstep.sut.Sut;
import dev.chainstep.sut.process.ProtocolServer;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "serve",
        description = "Speak the process protocol for a built-in node, on standard input and output.",
        footer = {"", "Example: chainstep run update --sut 'exec:./chainstep serve update --fault cutoff-ignored'"})
final class ServeCommand implements Callable<Integer> {
    @Parameters(paramLabel = "SYSTEM")
    private String system = "";

    @Option(names = "--fault", paramLabel = "NAME", description = "Switch on a seeded fault. Repeatable.")
    private List<String> faults = new ArrayList<>();

    @Mixin
    private Plugins plugins = new Plugins();

    @Override
    public Integer call() throws Exception {
        // Standard error is the log of a process.
        PluginOutput.show(true);
        Suite<?, ?> suite = plugins.suite(system);
        Suite<?, ?> chosen =
                faults.isEmpty() ? suite : suite.withBuiltinSut().withFaults(faults.toArray(String[]::new));
        serve(chosen);
        return ExitStatus.PASSED;
    }

    private static <C extends Record> void serve(Suite<C, ?> suite) throws Exception {
        try (Sut<C> node = suite.parts().sutFactory().open()) {
            ProtocolServer.serve(suite.model(), node, System.in, new FileOutputStream(FileDescriptor.out));
        }
    }
}
