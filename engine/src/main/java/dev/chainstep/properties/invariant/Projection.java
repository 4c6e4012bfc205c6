package dev.chainstep.properties.invariant;

import dev.chainstep.model.Key;
import dev.chainstep.model.Value;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Any function of the observation, followed through a trace as {@link Fragment}s. */
public final class Projection<T> {
    private final Fold<Fragment<T>> current;

    private Projection(Function<Step, @Nullable T> value) {
        current = new Fold<>(
                genesis -> new Fragment<>(value.apply(genesis), genesis, genesis, false), (fragment, step) -> {
                    T now = value.apply(step);
                    return Objects.equals(now, fragment.value()) ? fragment : new Fragment<>(now, step, step, false);
                });
    }

    /** The function gives the value after a step. */
    public static <T> Projection<T> of(Function<Step, @Nullable T> value) {
        return new Projection<>(value);
    }

    public static Projection<Value> ofKey(Key key) {
        return of(step -> step.after(key));
    }

    /** The fragment in which a step was taken. It is ended if that step changed the value. */
    public Fragment<T> during(Step step) {
        Fragment<T> before = step.before(current);
        return new Fragment<>(before.value(), before.began(), step, step.after(current) != before);
    }

    /** The fragment that goes on after a step. */
    public Fragment<T> after(Step step) {
        Fragment<T> after = step.after(current);
        return new Fragment<>(after.value(), after.began(), step, false);
    }

    /** All the fragments of a branch, oldest first. */
    public List<Fragment<T>> fragments(Branch branch) {
        return Stream.concat(
                        branch.steps().stream().map(this::during).filter(Fragment::isEnded),
                        Stream.of(after(branch.tip())))
                .toList();
    }
}
