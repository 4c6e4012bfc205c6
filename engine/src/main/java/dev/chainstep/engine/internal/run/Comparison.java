package dev.chainstep.engine.internal.run;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Sets;
import dev.chainstep.engine.internal.report.StepText;
import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.Value;
import dev.chainstep.model.View;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.invariant.Transition;
import dev.chainstep.properties.report.Difference;
import dev.chainstep.sut.Support;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one place that says how a SUT differs from what was expected of it. */
final class Comparison {
    private final List<KeyPattern> declared;

    Comparison(View<?> view) {
        declared = view.patterns();
    }

    /** The model's own pattern for a key, so that keys with names in them are of one kind. */
    KeyPattern kindOf(Key key) {
        for (int i = 0; i < declared.size(); i++) {
            if (declared.get(i) == key.pattern()) {
                return key.pattern();
            }
        }
        return declared.stream()
                .filter(pattern -> pattern.matches(key))
                .findFirst()
                .orElse(key.pattern());
    }

    /** Empty if the step has the expected outcome, and the expected result where there is one. */
    List<Difference> ofReply(Outcome outcome, @Nullable Value result, Step step) {
        if (!step.outcome().matches(outcome)) {
            String kind = StepText.action(step.operation()) + ": " + outcome + " or " + step.outcome();
            return List.of(new Difference(
                    "outcome",
                    kind,
                    Value.of(outcome.name()),
                    Value.of(step.outcome().name())));
        } else if (result != null && !result.admits(step.result())) {
            return List.of(
                    new Difference("result", StepText.action(step.operation()) + ": result", result, step.result()));
        }
        return List.of();
    }

    List<Difference> ofWhole(Map<Key, Value> expected, Map<Key, Value> actual, Support support) {
        return ofKeys(
                Sets.union(expected.keySet(), actual.keySet()).stream().filter(support::reports),
                expected::get,
                actual::get);
    }

    /** Compares the observations after two steps, at the keys that some steps changed. */
    List<Difference> ofChanged(Iterable<Step> changers, Step expected, Step actual) {
        List<Key> differing = new ArrayList<>();
        for (Step step : changers) {
            for (Transition change : step.transitions()) {
                if (!Objects.equals(expected.after(change.key()), actual.after(change.key()))) {
                    differing.add(change.key());
                }
            }
        }
        return differing.isEmpty() ? List.of() : ofKeys(differing.stream(), expected::after, actual::after);
    }

    private List<Difference> ofKeys(
            Stream<Key> keys, Function<Key, @Nullable Value> expected, Function<Key, @Nullable Value> actual) {
        return keys.filter(key -> !Objects.equals(expected.apply(key), actual.apply(key)))
                .distinct()
                .sorted()
                .map(key ->
                        new Difference(key.toString(), kindOf(key).toString(), expected.apply(key), actual.apply(key)))
                .toList();
    }

    static List<Difference> both(List<Difference> first, List<Difference> second) {
        return first.isEmpty()
                ? second
                : ImmutableList.<Difference>builder()
                        .addAll(first)
                        .addAll(second)
                        .build();
    }
}
