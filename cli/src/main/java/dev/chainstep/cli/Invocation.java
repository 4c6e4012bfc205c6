package dev.chainstep.cli;

import dev.chainstep.engine.RunReport;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.report.Printable;
import dev.chainstep.sut.process.ProcessSut;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/** Describes how a command was called, for its stored run. */
final class Invocation {
    /** The options that do not decide which traces run or how they are judged, and so may differ between shards. */
    private static final Set<String> LOCAL = Set.of(
            "--seed",
            "--shard",
            "--out",
            "--json",
            "--full-command",
            "--verbose",
            "--threads",
            "--record",
            "--step-timeout",
            "--shrink-time");

    private static final String EXEC = "exec:";
    private static final Pattern URL_WITH_MORE_THAN_A_HOST =
            Pattern.compile("(?s)://(?=[^/?#]*[@/?#].)(?:[^/?#]*@)?([^/?#]*).*");

    private Invocation() {}

    static RunReport newReport(CommandLine command, RunOptions options, boolean coloured) {
        SortedSet<String> settings = new TreeSet<>(List.of(new Main.Version().getVersion()));
        for (OptionSpec option : command.getParseResult().matchedOptions()) {
            if (!LOCAL.contains(option.longestName())) {
                option.stringValues().forEach(value -> settings.add(spell(option, value)));
            }
        }
        String words = command.getParseResult().originalArgs().stream()
                .map(Printable::shellWord)
                .collect(Collectors.joining(" "));
        return RunReport.of("chainstep " + words, List.copyOf(settings), options, coloured);
    }

    /** Keeps the arguments of every {@code exec:} command, and all but the host of a URL, out of the report's files. */
    static void hideArguments(CommandLine command, RunReport report) {
        for (OptionSpec option : command.getParseResult().matchedOptionsSet()) {
            for (String value : option.stringValues()) {
                String name = value.startsWith(EXEC)
                        ? ProcessSut.nameOf(value.substring(EXEC.length()))
                        : URL_WITH_MORE_THAN_A_HOST.matcher(value).replaceFirst("://$1/<hidden>");
                // A name without a gap hides nothing, and would lose the command's quotes.
                if (name.endsWith(">")) {
                    report.hide(value, name);
                }
            }
        }
    }

    private static String spell(OptionSpec option, String typed) {
        Object value = option.getValue();
        return option.longestName() + " " + (value instanceof Duration time ? time.toMillis() + "ms" : typed);
    }
}
