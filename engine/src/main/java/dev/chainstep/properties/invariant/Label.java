package dev.chainstep.properties.invariant;

import dev.chainstep.model.KeyPattern;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** Something that a trace may reach. Summaries count the traces that did, as {@code system/name}. */
public final class Label {
    final Requirement watcher;

    private Label(Requirement watcher) {
        this.watcher = watcher;
    }

    /** Reached when this holds of some step. The other two kinds cost less. */
    public static Label of(String name, Predicate<Step> reached) {
        return new Label(Requirement.named(name, "").always(once(reached)));
    }

    public static <O> Label onAction(String name, Class<O> type, BiPredicate<O, Step> reached) {
        BiConsumer<Step, Check> rule = once(step -> reached.test(type.cast(step.operation()), step));
        return new Label(
                Requirement.named(name, "").onAction(type, (operation, step, check) -> rule.accept(step, check)));
    }

    public static Label onTransition(String name, KeyPattern keys, Predicate<Transition> reached) {
        return new Label(Requirement.named(name, "").onTransition(keys, once(reached)));
    }

    public String name() {
        return watcher.id();
    }

    private static <T> BiConsumer<T, Check> once(Predicate<T> reached) {
        return (subject, check) -> {
            if (check.exercised == 0 && reached.test(subject)) {
                check.exercised++;
            }
        };
    }
}
