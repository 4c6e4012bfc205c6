package dev.chainstep.sut.internal.process;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/** Keeps a command's arguments, among which a key may be, out of the files that CI uploads. */
public final class CommandSecrets {
    private static final Pattern GAP = Pattern.compile("<hidden arguments \\p{XDigit}{8}>");
    private static final Splitter PIECES =
            Splitter.onPattern("[\\s=:@/?&,;'\"]").omitEmptyStrings();
    private static final Pattern NAMES_A_KEY = Pattern.compile("(?i).*(key|secret|token|pass|password|auth|bearer)");
    private static final Pattern LOOKS_LIKE_A_KEY = Pattern.compile("(?=.*\\d)(?=.*\\p{Alpha}).{8,}|.{16,}");

    private final List<String> keys = new ArrayList<>();

    CommandSecrets(List<String> command) {
        String previous = "";
        for (String word : command) {
            for (String piece : new File(word).exists() ? List.<String>of() : PIECES.split(word)) {
                boolean named = NAMES_A_KEY.matcher(previous).matches() && piece.length() >= 4;
                if (!piece.startsWith("-")
                        && (named || LOOKS_LIKE_A_KEY.matcher(piece).matches())) {
                    keys.add(piece);
                }
                previous = piece;
            }
        }
        keys.sort(Comparator.comparing(String::length).reversed());
    }

    /** The program, and for its arguments a marked gap with their digest. */
    public static String nameOf(List<String> command) {
        String program = program(command);
        if (command.equals(List.of(program))) {
            return "exec:" + program;
        }
        String digest = Hashing.sha256()
                .hashString(String.join("\0", command), StandardCharsets.UTF_8)
                .toString();
        return "exec:" + program + " <hidden arguments " + digest.substring(0, 8) + ">";
    }

    /** By mistake, the first word may be a whole command in quotes, or set a variable. */
    static String program(List<String> command) {
        String first = command.get(0);
        return new File(first).exists() ? first : first.replaceFirst("(?s)[\\s=].*", "");
    }

    static boolean hasGap(String command) {
        return GAP.matcher(command).find();
    }

    /** For what the process says, since it may repeat its arguments. Those that could be a key go. */
    String scrub(String text) {
        String scrubbed = text;
        for (String key : keys) {
            scrubbed = scrubbed.replace(key, "<hidden>");
        }
        return scrubbed;
    }
}
