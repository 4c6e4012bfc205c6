package dev.chainstep.properties.unit;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.chainstep.model.Fields;
import dev.chainstep.model.Value;
import dev.chainstep.properties.unit.UnitFailure.Difference;
import dev.chainstep.sut.internal.json.JsonText;
import dev.chainstep.sut.internal.json.StoresFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A failure as people read it. */
final class FailureText {
    private static final int DIFFERENCES_SHOWN = 20;
    private static final int FIXTURE_LINES = 30;
    private static final int WIDEST = 200;

    private FailureText() {}

    /** @param fixture null if it would explain nothing */
    static String write(String unit, Violation violation, String origin, @Nullable Value fixture, String footer) {
        List<String> lines = new ArrayList<>(List.of(violation.where()));
        List<Difference> differences = violation.differences();
        int width = Math.max(
                        violation.expectedSide().length(), violation.foundSide().length())
                + 2;
        for (Difference difference : Iterables.limit(differences, DIFFERENCES_SHOWN)) {
            lines.add("  " + difference.store() + " " + difference.key());
            lines.add("    - " + Strings.padEnd(violation.expectedSide(), width, ' ')
                    + beside(difference.expected(), difference.found()));
            lines.add("    + " + Strings.padEnd(violation.foundSide(), width, ' ')
                    + beside(difference.found(), difference.expected()));
        }
        if (differences.size() > DIFFERENCES_SHOWN) {
            lines.add("  and " + (differences.size() - DIFFERENCES_SHOWN) + " more");
        }
        if (fixture != null) {
            List<String> shown = StoresFile.writeAny(fixture).lines().toList();
            lines.addAll(List.of("", "fixture"));
            shown.stream().limit(FIXTURE_LINES).forEach(line -> lines.add("  " + Ascii.truncate(line, WIDEST, "...")));
            if (shown.size() > FIXTURE_LINES) {
                lines.add("  and " + (shown.size() - FIXTURE_LINES) + " more lines");
            }
        }
        lines.addAll(List.of("", footer));
        UnitProperty property = violation.property();
        return unit + ": " + property + " broken" + origin + "\n" + property.statement() + "\n\n"
                + String.join("\n", lines).indent(2).replaceAll("(?m)^ +$", "");
    }

    /** A wide object shows only the fields in which it differs from the other. */
    private static String beside(@Nullable Value value, @Nullable Value other) {
        if (value instanceof Fields
                && other instanceof Fields
                && !value.equals(other)
                && show(value).length() > WIDEST / 2) {
            Map<String, Value> others = other.asObject();
            return show(Value.object(Maps.filterEntries(
                            value.asObject(), field -> !field.getValue().equals(others.get(field.getKey())))))
                    + " and equal fields";
        }
        return show(value);
    }

    /** In full, because the difference may lie at its end. */
    static String show(@Nullable Value value) {
        return value == null ? "absent" : JsonText.write(value);
    }
}
