package dev.chainstep.engine.internal.run;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The name of a saved trace whose scenario's expectation failed. The expectation is code, so a replay runs the steps
 * before the scenario and then the scenario itself; the name says where it begins, and with which seed.
 */
public record ScenarioName(TestCase.Ending ending, int afterSteps) {
    private static final Pattern FORM = Pattern.compile("scenario (.+) after (\\d{1,9}) steps, seed (\\d{1,18})");

    public static Optional<ScenarioName> parse(@Nullable String name) {
        return Optional.ofNullable(name)
                .map(FORM::matcher)
                .filter(Matcher::matches)
                .map(found -> new ScenarioName(
                        new TestCase.Ending(found.group(1), Long.parseLong(found.group(3))),
                        Integer.parseInt(found.group(2))));
    }

    public static String of(TestCase<?> testCase, String otherwise) {
        TestCase.Ending ending = testCase.ending();
        return ending == null
                ? otherwise
                : "scenario " + ending.scenario() + " after "
                        + testCase.operations().size() + " steps, seed " + ending.seed();
    }
}
