package dev.chainstep.properties;

import dev.chainstep.model.Operation;
import java.util.function.BiPredicate;
import java.util.function.Function;

/** A bug that cannot be fixed today. While it is known, no generated or shrunk trace has a step that meets it. */
public record KnownDefect<S>(String name, BiPredicate<S, Operation> isMetBy) {
    <T> KnownDefect<T> through(Function<T, S> part) {
        return new KnownDefect<>(name, (state, operation) -> isMetBy.test(part.apply(state), operation));
    }
}
