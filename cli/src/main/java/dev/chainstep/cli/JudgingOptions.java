package dev.chainstep.cli;

import dev.chainstep.properties.KnownDefect;
import dev.chainstep.properties.Suite;
import dev.chainstep.simulator.Weather;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import picocli.CommandLine.Option;

/** The options that say what counts as a failure. */
final class JudgingOptions {
    @Option(names = "--known", paramLabel = "NAME", description = "Steer traces round a known defect. Repeatable.")
    private List<String> known = new ArrayList<>();

    @Option(names = "--deep-forks", description = "Make, and judge, forks that are deeper than the stability window.")
    private boolean deepForks;

    @Option(names = "--blocks", description = "Send a tree of blocks to a SUT that can only roll back.")
    private boolean blocks;

    @Option(names = "--no-model", description = "Do not compare with the model; let the requirements alone judge.")
    private boolean noModel;

    @Option(
            names = "--set",
            paramLabel = "FIELD=VALUE",
            description = "Pin a config field or a set-up choice that is otherwise drawn. Repeatable.")
    private Map<String, String> pins = new LinkedHashMap<>();

    Suite<?, ?> applyTo(Suite<?, ?> given, Offers offers) {
        Suite<?, ?> suite = given;
        for (String name : offers.among(
                "known defect",
                known,
                suite.parts().defects().offered().map(KnownDefect::name).asJava())) {
            suite = suite.withKnown(name);
        }
        List<String> fields = suite.settableNames();
        for (Map.Entry<String, String> pin : pins.entrySet()) {
            if (!offers.among("field", List.of(outermost(pin.getKey())), fields).isEmpty()) {
                suite = suite.set(pin.getKey(), pin.getValue());
            }
        }
        suite = deepForks ? suite.withWeather(weather -> weather.withForks(Weather.Forks.DEEP)) : suite;
        suite = blocks ? suite.withBlocks() : suite;
        return noModel ? suite.withoutModelComparison() : suite;
    }

    /** The options that make another command judge alike. */
    List<String> words() {
        return words(name -> true);
    }

    /** The same, without the names that only other systems know. */
    List<String> wordsFor(Suite<?, ?> suite) {
        return words(name ->
                suite.parts().defects().known().exists(defect -> defect.name().equals(name))
                        || suite.settableNames().contains(outermost(name)));
    }

    private static String outermost(String field) {
        return field.replaceFirst("\\..*", "");
    }

    private List<String> words(Predicate<String> applies) {
        List<String> words = new ArrayList<>();
        known.stream().filter(applies).forEach(name -> Collections.addAll(words, "--known", name));
        pins.keySet().stream()
                .filter(applies)
                .forEach(field -> Collections.addAll(words, "--set", field + "=" + pins.get(field)));
        words.addAll(deepForks ? List.of("--deep-forks") : List.of());
        words.addAll(noModel ? List.of("--no-model") : List.of());
        return words;
    }
}
