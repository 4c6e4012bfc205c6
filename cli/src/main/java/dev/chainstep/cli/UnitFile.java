package dev.chainstep.cli;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.sut.BadInputException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;

/** A file of {@link UnitOptions}: one to a line, whose rest is its value, and comments from a {@code #}. */
final class UnitFile {
    private static final Pattern LINE = Pattern.compile("(--[^\\s=]+)(?:\\s*[\\s=]\\s*(['\"]?)(.*)\\2)?");

    private UnitFile() {}

    /** The words of each option, such as {@code --name=rent}, by its name. Paths start from the file's folder. */
    static ListMultimap<String, String> read(Path file) {
        ListMultimap<String, String> words = LinkedListMultimap.create();
        List<String> lines = linesOf(file);
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i)
                    .replaceFirst("^\uFEFF", "")
                    .replaceFirst("(^|\\s)#.*", "")
                    .strip();
            try {
                if (!line.isEmpty()) {
                    add(line, file, words);
                }
            } catch (IllegalArgumentException | BadInputException e) {
                throw new BadInputException(file + ":" + (i + 1) + ": " + e.getMessage(), e);
            }
        }
        return words;
    }

    private static void add(String line, Path file, ListMultimap<String, String> words) {
        Matcher parts = LINE.matcher(line);
        if (!parts.matches()) {
            throw new BadInputException("expected an option, such as --name rent");
        }
        String option = parts.group(1);
        String value = parts.group(3);
        boolean isPath = option.equals("--fixture") || option.equals("--golden");
        words.put(option, value == null ? option : option + "=" + (isPath ? file.resolveSibling(value) : value));
        // What is wrong with the lines so far is wrong with this one.
        UnitOptions soFar = parse(List.copyOf(words.values()));
        soFar.harness("unit", requireNonNullElse(soFar.sut, "exec:unit"), RunOptions.defaults());
    }

    static UnitOptions parse(List<String> words) {
        UnitOptions options = new UnitOptions();
        try {
            new CommandLine(options)
                    .registerConverter(Duration.class, Durations::parse)
                    .parseArgs(words.toArray(String[]::new));
        } catch (CommandLine.ParameterException e) {
            throw new BadInputException(Misuse.explain(e), e);
        }
        return options;
    }

    private static List<String> linesOf(Path file) {
        try {
            return Files.readAllLines(file);
        } catch (CharacterCodingException e) {
            throw new BadInputException(file + ": not UTF-8 text", e);
        } catch (IOException e) {
            throw new BadInputException(file + (Files.exists(file) ? ": not a readable file" : ": no such file"), e);
        }
    }
}
