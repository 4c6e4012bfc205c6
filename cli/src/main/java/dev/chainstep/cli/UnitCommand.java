package dev.chainstep.cli;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import dev.chainstep.engine.RunReport;
import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.report.Printable;
import dev.chainstep.properties.unit.UnitHarness;
import dev.chainstep.properties.unit.UnitSummary;
import dev.chainstep.sut.BadInputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Puts a work unit in another process under the harness. */
@Command(
        name = "unit",
        description = "Test a work unit in another process: golden files, crashes and shard counts.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {"", "Example: chainstep unit examples/rust-node/rewards.unit"})
final class UnitCommand implements Callable<Integer> {
    private static final Set<String> INPUTS = Set.of("--fixture", "--golden");

    @Spec
    private @Nullable CommandSpec command;

    @Parameters(
            paramLabel = "FILE",
            arity = "0..1",
            description = "The options from --name to --shrink-time, one to a line. Those typed here replace its own.")
    private @Nullable Path file;

    @Mixin(name = "unit")
    private UnitOptions typed = new UnitOptions();

    @Option(names = "--update-golden", description = "Write the golden files, unless a property is broken.")
    private boolean updateGolden;

    @Mixin
    private Output output = new Output();

    @Override
    public Integer call() {
        ListMultimap<String, String> typedWords = typedWords();
        UnitOptions unit = file == null ? typed : withFile(file, typedWords);
        if (unit.name == null || unit.sut == null || unit.fixtures.isEmpty() || unit.sharded.isEmpty()) {
            throw new BadInputException("a unit needs --name, --sut, --sharded and --fixture, here or in a file");
        } else if (updateGolden && unit.golden == null) {
            throw new BadInputException("--update-golden needs --golden");
        }
        RunOptions options = output.options()
                .withReplayCommand(ReplayCommandLine.of(
                        "unit --fixture",
                        file == null ? List.of() : List.of(file.toString()),
                        List.copyOf(Multimaps.filterKeys(typedWords, name -> !INPUTS.contains(name))
                                .values())));
        UnitHarness<Object> harness;
        try {
            harness = unit.harness(unit.name, unit.sut, options)
                    .runningIn(file == null || typed.sut != null ? Path.of("") : file.resolveSibling(""));
        } catch (IllegalArgumentException e) {
            throw new BadInputException(String.valueOf(e.getMessage()), e);
        }
        return output.stoppable(options, 0, () -> {
            double cpuBefore = CpuTime.seconds();
            UnitSummary summary =
                    (updateGolden ? harness.updatingGolden() : harness).runFiles(unit.fixtures, unit.golden);
            RunReport report = output.newReport(options);
            report.add(new Narrator() {}, summary.result());
            output.tell(Printable.lines("", summary.toString()));
            return output.conclude(options, report, () -> report.json(CpuTime.seconds() - cpuBefore));
        });
    }

    private UnitOptions withFile(Path path, ListMultimap<String, String> typedWords) {
        ListMultimap<String, String> words = UnitFile.read(path);
        // The file's golden files belong to its fixtures.
        words.keySet().removeAll(typed.fixtures.isEmpty() ? Set.of() : INPUTS);
        typedWords.asMap().forEach(words::replaceValues);
        return UnitFile.parse(List.copyOf(words.values()));
    }

    private ListMultimap<String, String> typedWords() {
        ListMultimap<String, String> words = LinkedListMultimap.create();
        CommandSpec spec = requireNonNull(command);
        for (OptionSpec option : spec.commandLine().getParseResult().matchedOptionsSet()) {
            String name = option.longestName();
            if (requireNonNull(spec.mixins().get("unit")).findOption(name) != null) {
                option.originalStringValues()
                        .forEach(value -> words.put(name, option.typeInfo().isBoolean() ? name : name + "=" + value));
            }
        }
        return words;
    }
}
