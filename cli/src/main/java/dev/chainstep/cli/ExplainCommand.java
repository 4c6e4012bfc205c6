package dev.chainstep.cli;

import static java.util.Objects.requireNonNull;

import dev.chainstep.engine.internal.report.Explanation;
import dev.chainstep.engine.internal.run.FileRun;
import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.report.Evidence;
import dev.chainstep.properties.report.Printable;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.Names;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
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
    private static final int KEYS_SUGGESTED = 40;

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

    @Mixin
    private Plugins plugins = new Plugins();

    private final Set<String> traces = new LinkedHashSet<>();
    private final Set<String> otherKeys = new LinkedHashSet<>();
    private boolean explained;

    @Override
    public Integer call() {
        Map<String, Suite<?, ?>> suites = new HashMap<>();
        FileRun.forEachBranch(file, system -> suites.computeIfAbsent(system, plugins::suite), (name, evidence) -> {
            traces.add(name);
            if (trace == null || trace.equals(name)) {
                explain(name, evidence);
            }
        });
        if (trace != null && !traces.contains(trace)) {
            throw new BadInputException(file + ": " + Names.unknown("trace", trace, traces));
        } else if (!explained) {
            throw new BadInputException(
                    file + ": " + (key == null ? "no key changes in it" : Names.unknown("key", key, otherKeys)));
        }
        return ExitStatus.PASSED;
    }

    private void explain(String name, Evidence evidence) {
        PrintWriter out = requireNonNull(command).commandLine().getOut();
        SortedSet<Key> all = Explanation.keysOf(evidence.branch());
        all.stream()
                .takeWhile(each -> otherKeys.size() < KEYS_SUGGESTED)
                .map(Key::toString)
                .forEach(otherKeys::add);
        List<Key> keys = all.stream().filter(wanted(evidence)).toList();
        if (!keys.isEmpty()) {
            explained = true;
            out.println("trace \"" + Printable.line(name) + "\"\n");
            keys.forEach(each -> out.println(Explanation.of(evidence.branch(), evidence.narrator(), each)));
        }
    }

    private Predicate<Key> wanted(Evidence evidence) {
        if (key != null) {
            try {
                return KeyPattern.of(key)::matches;
            } catch (IllegalArgumentException e) {
                throw new BadInputException(String.valueOf(e.getMessage()), e);
            }
        }
        List<KeyPattern> lanes = evidence.narrator().lanes();
        return each -> evidence.branch().tip().fragment(each).began().position() > 0
                && (lanes.isEmpty() || lanes.stream().anyMatch(lane -> lane.matches(each)));
    }
}
