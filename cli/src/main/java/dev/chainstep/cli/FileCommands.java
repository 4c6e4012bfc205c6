package dev.chainstep.cli;

import dev.chainstep.engine.TraceFiles;
import dev.chainstep.properties.FileJob;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.sut.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that judge the traces in files. */
final class FileCommands {
    private FileCommands() {}

    private abstract static class OnFiles implements Callable<Integer> {
        @Parameters(paramLabel = "FILE", arity = "1..*", description = "Trace files, or folders of them.")
        List<Path> files = new ArrayList<>();

        @Mixin
        Plugins plugins = new Plugins();

        @Mixin
        ContractOptions contracts = new ContractOptions();

        @Mixin
        JudgingOptions judging = new JudgingOptions();

        @Mixin
        Output output = new Output();

        int judge(FileJob job, SutOptions sut, @Nullable Path recording, List<String> moreWords) {
            List<Path> inputs = TraceFiles.in(files);
            if (recording != null && inputs.stream().anyMatch(input -> isSameFile(input, recording))) {
                throw new BadInputException("--record " + recording + " would overwrite an input");
            }
            Offers offers = new Offers();
            Function<String, Suite<?, ?>> suites = name -> sut.applyTo(
                    judging.applyTo(contracts.suiteFor(name, sut, plugins), offers), offers, plugins, false);
            RunOptions options = sut.applyTo(output.options())
                    .withReplayCommand(ReplayCommandLine.of(
                            job == FileJob.CHECK ? "check" : "replay",
                            sut.words(sut.faults),
                            contracts.words(),
                            plugins.words(),
                            judging.words(),
                            moreWords));
            return output.report(options, 0, recording, (recorded, report) -> {
                List<SystemResult> results = TraceFiles.judge(job, inputs, suites, recorded);
                offers.refuseUnknown();
                results.forEach(result -> report.accept(
                        contracts.suiteFor(result.system(), sut, plugins).narrator(), result));
            });
        }

        private static boolean isSameFile(Path input, Path recording) {
            try {
                return Files.isSameFile(input, recording);
            } catch (IOException oneIsMissing) {
                return false;
            }
        }
    }

    @Command(
            name = "check",
            description = "Judge recordings against the model and the requirements. Needs no SUT.",
            footer = {"", "Example: chainstep check recorded.jsonl.gz"})
    static final class Check extends OnFiles {
        @Override
        public Integer call() {
            return judge(FileJob.CHECK, new SutOptions(), null, List.of());
        }
    }

    @Command(
            name = "replay",
            description = "Run the actions of traces, scripts or failures against a SUT, in lockstep.",
            footer = {"", "Example: chainstep replay chainstep-out/update-U9-3fa2.jsonl --fault cutoff-ignored"})
    static final class Replay extends OnFiles {
        @Option(names = "--golden", description = "Compare with the file's recording instead of the model.")
        private boolean golden;

        @Option(names = "--record", paramLabel = "FILE", description = "Write what the SUT did.")
        private @Nullable Path recording;

        @Mixin
        private SutOptions sut = new SutOptions();

        @Override
        public Integer call() {
            return judge(
                    golden ? FileJob.GOLDEN : FileJob.REPLAY, sut, recording, golden ? List.of("--golden") : List.of());
        }
    }

    @Command(
            name = "shrink",
            description = "Shrink a failing trace against a SUT. The result is a new file.",
            footer = {"", "Example: chainstep shrink long.jsonl --sut 'exec:python3 node.py'"})
    static final class Shrink extends OnFiles {
        @Mixin
        private SutOptions sut = new SutOptions();

        @Override
        public Integer call() {
            return judge(FileJob.SHRINK, sut, null, List.of());
        }
    }
}
