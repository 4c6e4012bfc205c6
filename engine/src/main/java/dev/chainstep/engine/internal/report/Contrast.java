package dev.chainstep.engine.internal.report;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import dev.chainstep.model.Value;
import dev.chainstep.properties.report.Failure.Difference;
import dev.chainstep.properties.report.Printable;
import dev.chainstep.sut.internal.json.JsonText;
import org.jspecify.annotations.Nullable;

/** The two sides of a difference, as texts in which it can be seen. Null is absence. */
record Contrast(@Nullable String expected, @Nullable String actual) {
    private static final int CONTEXT = 24;
    private static final String GAP = "...";

    /** Values that would read alike, such as the text {@code true} and the boolean, are spelled in JSON. */
    static Contrast of(Difference difference) {
        boolean alike = Printable.line(plain(difference.expected()))
                .replace(" ", "")
                .equals(Printable.line(plain(difference.actual())).replace(" ", ""));
        return new Contrast(spell(difference.expected(), alike), spell(difference.actual(), alike));
    }

    /** Both sides cut to {@code longest} characters, around the first place in which they differ. */
    Contrast within(int longest) {
        int start = agreed() > longest - CONTEXT && longest() > longest ? agreed() - CONTEXT : 0;
        return new Contrast(excerpt(expected, start, longest), excerpt(actual, start, longest));
    }

    /** How many characters the sides begin with in common. */
    int agreed() {
        return Strings.commonPrefix(Strings.nullToEmpty(expected), Strings.nullToEmpty(actual))
                .length();
    }

    int longest() {
        return Math.max(plain(expected).length(), plain(actual).length());
    }

    static String plain(@Nullable Object side) {
        return side == null ? "absent" : side.toString();
    }

    private static @Nullable String spell(@Nullable Value value, boolean exactly) {
        return value == null ? null : Printable.line(exactly ? JsonText.write(value) : value.toString());
    }

    private static @Nullable String excerpt(@Nullable String side, int start, int longest) {
        return side == null ? null : Ascii.truncate((start > 0 ? GAP : "") + side.substring(start), longest, GAP);
    }
}
