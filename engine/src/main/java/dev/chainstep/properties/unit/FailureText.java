package dev.chainstep.properties.unit;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.collect.Iterables;
import dev.chainstep.model.Fields;
import dev.chainstep.model.Value;
import dev.chainstep.properties.unit.UnitFailure.Difference;
import dev.chainstep.sut.internal.json.JsonText;
import java.util.ArrayList;
import java.util.List;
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
            lines.add("    - " + Strings.padEnd(violation.expectedSide(), width, ' ') + show(difference.expected()));
            lines.add("    + " + Strings.padEnd(violation.foundSide(), width, ' ') + show(difference.found()));
        }
        if (differences.size() > DIFFERENCES_SHOWN) {
            lines.add("  and " + (differences.size() - DIFFERENCES_SHOWN) + " more");
        }
        if (fixture != null) {
            List<String> shown = fixtureFile(fixture).lines().toList();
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

    /** In full, because the difference may lie at its end. */
    static String show(@Nullable Value value) {
        return value == null ? "absent" : JsonText.write(value);
    }

    /** JSON with a line for each part of the two outer levels. */
    static String fixtureFile(Value fixture) {
        return spread(fixture, 2) + "\n";
    }

    private static String spread(Value value, int levels) {
        List<String> parts = new ArrayList<>();
        if (levels > 0 && value instanceof Fields) {
            value.asObject()
                    .forEach((name, field) ->
                            parts.add(JsonText.write(Value.of(name)) + ": " + spread(field, levels - 1)));
        } else if (levels > 0 && value instanceof Value.Items) {
            value.asList().forEach(item -> parts.add(spread(item, levels - 1)));
        }
        if (parts.isEmpty()) {
            return JsonText.write(value);
        }
        String body = "\n" + String.join(",\n", parts).indent(2);
        return value instanceof Value.Items ? "[" + body + "]" : "{" + body + "}";
    }
}
