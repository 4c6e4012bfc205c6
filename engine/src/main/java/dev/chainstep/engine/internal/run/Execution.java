package dev.chainstep.engine.internal.run;

import dev.chainstep.model.Operation;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.report.Coverage;
import dev.chainstep.properties.report.Failure;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One trace, run.
 *
 * @param testCase what reruns it
 * @param operations those sent, a scenario's included, up to the failing one
 * @param unfit why it ended at a given operation that could not be sent
 * @param counts what it exercised, reached and left out
 */
public record Execution<C extends Record>(
        TestCase<C> testCase,
        List<Operation> operations,
        Branch branch,
        @Nullable Failure failure,
        @Nullable Unfit unfit,
        boolean hasDeepFork,
        List<Coverage.Count> counts,
        long secondRunSteps,
        String logTail) {
    /** {@code isMalformed} if the trace is at fault, rather than the SUT's abilities. */
    public record Unfit(String why, boolean isMalformed) {}

    public Execution<C> withFailure(Failure told) {
        return new Execution<>(testCase, operations, branch, told, unfit, hasDeepFork, counts, secondRunSteps, logTail);
    }
}
