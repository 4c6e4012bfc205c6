package dev.chainstep.properties.report;

import com.google.common.base.Ascii;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Value;
import dev.chainstep.sut.internal.json.RecordForm;
import java.io.File;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes text from a user or a SUT safe and short enough for a terminal. */
public final class Printable {
    private static final int LONGEST_VALUE = 160;
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]");
    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w@%+=:,./-]+");

    private Printable() {}

    /** One line, in which control characters are spelled out instead of obeyed. */
    public static String line(String text) {
        return CONTROL.matcher(text)
                .replaceAll(found -> String.format(
                        Locale.ROOT, "\\\\u%04x", (int) found.group().charAt(0)));
    }

    /** Each line of the text, after an indent. */
    public static String lines(String indent, String text) {
        return text.lines()
                .map(each -> indent + line(each.replace("\t", "    ")) + "\n")
                .collect(Collectors.joining());
    }

    public static String value(@Nullable Value value) {
        return value == null ? "absent" : Ascii.truncate(value.toString(), LONGEST_VALUE, "...");
    }

    /** An object's fields as {@code voter 1, vote for}. */
    public static String fields(Map<String, Value> fields) {
        return fields.entrySet().stream()
                .map(field -> field.getKey() + " " + field.getValue())
                .collect(Collectors.joining(", "));
    }

    /** An operation's arguments, as {@link #fields}. */
    public static String arguments(Operation operation) {
        return fields(RecordForm.valueOf(operation).asObject());
    }

    /** Such as {@code 1 step} and {@code 1,024 steps}. */
    public static String count(long number, String noun) {
        return number(number) + " " + noun + (number == 1 ? "" : "s");
    }

    public static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    /** Rounded down, but never to 0% unless the part is nothing. */
    public static String percent(long part, long whole) {
        return part > 0 && 100 * part < whole ? "<1%" : 100 * part / Math.max(1, whole) + "%";
    }

    /** One word of a command, for a POSIX shell or, on Windows, for {@code cmd}. */
    public static String shellWord(String word) {
        return File.separatorChar == '\\' ? cmdWord(word) : posixWord(word);
    }

    static String cmdWord(String word) {
        // Doubled quotes keep cmd inside the string. Backslashes are special only in front of a quote.
        return PLAIN_WORD.matcher(word.replace('\\', '/')).matches()
                ? word
                : '"' + word.replaceAll("(\\\\+)(?=\"|$)", "$1$1").replace("\"", "\"\"") + '"';
    }

    private static String posixWord(String word) {
        return PLAIN_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
