package dev.chainstep.cli;

import dev.chainstep.properties.report.Printable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The command that a report gives for seeing a failure again. */
final class ReplayCommandLine {
    private ReplayCommandLine() {}

    @SafeVarargs
    static Function<Path, String> of(String verb, List<String>... options) {
        List<String> words = new ArrayList<>();
        for (List<String> some : options) {
            words.addAll(some);
        }
        // The launcher says how it was called.
        String launcher = System.getProperty("chainstep.command");
        List<String> program =
                launcher != null ? List.of(launcher) : List.of("java", "-jar", System.getProperty("java.class.path"));
        return file -> Stream.of(
                        program,
                        List.of(verb.split(" ", -1)),
                        List.of((file.toString().startsWith("-") ? "./" : "") + file),
                        words)
                .flatMap(List::stream)
                .map(Printable::shellWord)
                .collect(Collectors.joining(" "));
    }
}
