package dev.chainstep.engine.internal.run;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.Value;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.report.Failure.Difference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The one place that says how a SUT differs from what was expected of it. */
final class Comparison {
    /** Whether two values agree: the expected one first. */
    enum Strictness {
        /** A model knows which of its values are text. */
        OF_MODEL(Value::admits),
        /** A SUT may write a number as a string, so only two strings must be spelled alike. */
        OF_SUT((expected, actual) -> expected.admits(actual) || actual.admits(expected)),
        /** In a file, a ratio and a text look the same. */
        OF_RECORDING(Value::equals);

        @SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
        private final BiPredicate<Value, Value> agree;

        Strictness(BiPredicate<Value, Value> agree) {
            this.agree = agree;
        }
    }

    private final List<KeyPattern> declared;
    private final Strictness strictness;
    private final Predicate<Key> wanted;

    Comparison(List<KeyPattern> declared, Strictness strictness) {
        this(declared, strictness, key -> true);
    }

    private Comparison(List<KeyPattern> declared, Strictness strictness, Predicate<Key> wanted) {
        this.declared = declared;
        this.strictness = strictness;
        this.wanted = wanted;
    }

    Comparison ofOnly(Predicate<Key> keys) {
        return new Comparison(declared, strictness, keys);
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
            String kind = Operation.nameOf(step.operation()) + ": " + outcome + " or " + step.outcome();
            return List.of(new Difference(
                    "outcome",
                    kind,
                    Value.of(outcome.name()),
                    Value.of(step.outcome().name())));
        }
        return result == null || agree(result, step.result()) ? List.of() : ofResult(result, step);
    }

    static List<Difference> ofResult(Value expected, Step step) {
        return List.of(
                new Difference("result", Operation.nameOf(step.operation()) + ": result", expected, step.result()));
    }

    List<Difference> ofWhole(Map<Key, Value> expected, Map<Key, Value> actual, Predicate<Key> compared) {
        return ofKeys(Sets.union(expected.keySet(), actual.keySet()), compared, expected::get, actual::get);
    }

    /** Compares the observations after two steps, at the keys that some steps changed and both SUTs report. */
    List<Difference> ofChanged(Iterable<Step> changers, Step expected, Step actual) {
        List<Key> keys = new ArrayList<>();
        changers.forEach(step -> step.transitions().forEach(change -> keys.add(change.key())));
        return ofKeys(keys, reportedByBoth(expected.branch(), actual.branch()), expected::after, actual::after);
    }

    static Predicate<Key> reportedByBoth(Branch one, Branch other) {
        return key -> one.support().reports(key) && other.support().reports(key);
    }

    private List<Difference> ofKeys(
            Iterable<Key> keys,
            Predicate<Key> compared,
            Function<Key, @Nullable Value> expected,
            Function<Key, @Nullable Value> actual) {
        SortedMap<Key, Difference> differing = new TreeMap<>();
        for (Key key : keys) {
            if (compared.test(key) && !agree(expected.apply(key), actual.apply(key)) && wanted.test(key)) {
                differing.put(
                        key,
                        new Difference(key.toString(), kindOf(key).toString(), expected.apply(key), actual.apply(key)));
            }
        }
        return differing.isEmpty() ? List.of() : List.copyOf(differing.values());
    }

    private boolean agree(@Nullable Value expected, @Nullable Value actual) {
        return expected == actual || (expected != null && actual != null && strictness.agree.test(expected, actual));
    }

    static List<Difference> both(List<Difference> first, List<Difference> second) {
        return first.isEmpty() ? second : ImmutableList.copyOf(Iterables.concat(first, second));
    }
}
