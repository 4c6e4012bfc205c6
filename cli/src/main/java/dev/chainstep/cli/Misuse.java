package dev.chainstep.cli;

import dev.chainstep.sut.Names;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Says what is wrong with a command line, with the nearest match for a mistyped command or option. */
final class Misuse {
    private Misuse() {}

    static String explain(CommandLine.ParameterException problem) {
        CommandSpec command = problem.getCommandLine().getCommandSpec();
        // A mistyped option is the cause, also where picocli first misses the parameter that follows it.
        List<String> unmatched = problem instanceof CommandLine.UnmatchedArgumentException words
                ? words.getUnmatched()
                : problem.getCommandLine().getUnmatchedArguments();
        String word = unmatched.isEmpty() ? "" : unmatched.get(0);
        if (word.startsWith("-")) {
            return Names.unknown(
                    "option",
                    word.replaceFirst("(?s)=.*", ""),
                    command.optionsMap().keySet());
        } else if (!word.isEmpty() && !command.subcommands().isEmpty()) {
            return Names.unknown("command", word, command.subcommands().keySet());
        }
        return String.valueOf(problem.getMessage());
    }
}
