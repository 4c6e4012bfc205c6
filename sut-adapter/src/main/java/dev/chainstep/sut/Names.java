package dev.chainstep.sut;

import com.google.common.base.Ascii;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.vavr.collection.Vector;
import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Messages about names that nobody knows. */
public final class Names {
    private static final int LONGEST_SHOWN = 60;

    private Names() {}

    /** Such as {@code unknown action "voteSpi"; did you mean "voteSip"?}, or else a list of all that there are. */
    public static String unknown(String what, String name, Collection<String> known) {
        String shown = Ascii.truncate(name, LONGEST_SHOWN, "...");
        String hint = meant(name, known)
                .map(nearest -> "did you mean \"" + nearest + "\"?")
                .orElse(known.isEmpty() ? "there are none" : "expected one of: " + String.join(", ", known));
        return "unknown " + what + " \"" + shown + "\"; " + hint;
    }

    /** The last item with a name; throws {@link BadInputException} if there is none. */
    @CanIgnoreReturnValue
    public static <T> T find(String what, String name, Iterable<T> all, Function<T, String> nameOf) {
        Vector<T> known = Vector.ofAll(all);
        return known.findLast(each -> nameOf.apply(each).equals(name))
                .getOrElseThrow(() -> new BadInputException(
                        unknown(what, name, known.map(nameOf).asJava())));
    }

    /** The known name of which this one looks like a mistyping, if there is one. */
    public static Optional<String> meant(String name, Collection<String> known) {
        String shown = Ascii.toLowerCase(Ascii.truncate(name, LONGEST_SHOWN, "..."));
        ToIntFunction<String> distance =
                other -> LevenshteinDistance.getDefaultInstance().apply(shown, Ascii.toLowerCase(other));
        return known.stream()
                .min(Comparator.comparingInt(distance))
                .filter(nearest -> distance.applyAsInt(nearest) <= Math.max(2, shown.length() / 3));
    }
}
