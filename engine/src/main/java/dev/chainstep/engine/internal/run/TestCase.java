package dev.chainstep.engine.internal.run;

import dev.chainstep.model.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that decides a trace: a config, operations, and perhaps a scenario that is run anew after them. */
public record TestCase<C extends Record>(
        C config, List<Operation> operations, @Nullable Ending ending) {
    /** A scenario, and the seed of its draws. */
    public record Ending(String scenario, long seed) {}

    public TestCase<C> withOperations(List<Operation> changed) {
        return new TestCase<>(config, changed, ending);
    }

    public TestCase<C> withConfig(C changed) {
        return new TestCase<>(changed, operations, ending);
    }
}
