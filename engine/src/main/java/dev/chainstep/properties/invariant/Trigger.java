package dev.chainstep.properties.invariant;

import dev.chainstep.model.KeyPattern;
import dev.chainstep.properties.invariant.Branch.Fork;
import java.util.function.BiConsumer;

/** When a part of a requirement is looked at. */
sealed interface Trigger {
    BiConsumer<?, Check> rule();

    record AtStart(BiConsumer<Step, Check> rule) implements Trigger {}

    record OnAction(Class<?> type, BiConsumer<Step, Check> rule) implements Trigger {}

    record OnTransition(KeyPattern keys, BiConsumer<Transition, Check> rule) implements Trigger {}

    record OnFork(BiConsumer<Fork, Check> rule) implements Trigger {}
}
