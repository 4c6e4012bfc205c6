package dev.chainstep.engine.internal.run;

import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Operation;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.invariant.SecondRun;
import dev.chainstep.properties.invariant.Variant;
import io.vavr.collection.Vector;

/** What every SUT that rolls back or restarts must do. The judge checks the step itself, and second runs the rest. */
final class ChainProperties {
    static final SecondRun ROLLBACK = SecondRun.named(
            "C1",
            "After a rollback the SUT behaves as if the undone steps had never happened.",
            (first, second) -> repeatWithoutChainActions(has(first, ChainOperation.Rollback.class), first, second));

    static final SecondRun RESTART = SecondRun.named(
            "C2",
            "A restart changes nothing, now or later.",
            (first, second) -> repeatWithoutChainActions(
                    has(first, ChainOperation.Restart.class) && !has(first, ChainOperation.Rollback.class),
                    first,
                    second));

    static final Vector<SecondRun> SECOND_RUNS = Vector.of(ROLLBACK, RESTART);

    private ChainProperties() {}

    static SecondRun of(ChainOperation operation) {
        return operation instanceof ChainOperation.Rollback ? ROLLBACK : RESTART;
    }

    static String label(Class<? extends ChainOperation> type) {
        return "chain/" + Operation.nameOf(type);
    }

    private static boolean has(Branch branch, Class<? extends ChainOperation> type) {
        return branch.history().stream().anyMatch(step -> type.isInstance(step.operation()));
    }

    private static void repeatWithoutChainActions(boolean applies, Branch first, Variant second) {
        if (applies) {
            second.describe("of the winning branch alone, with no rollback or restart");
            first.steps().forEach(second::repeat);
        }
    }
}
