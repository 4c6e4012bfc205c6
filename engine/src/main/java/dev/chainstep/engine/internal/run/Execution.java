package dev.chainstep.engine.internal.run;

import dev.chainstep.model.Operation;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.report.Failure;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One trace, run.
 *
 * @param testCase what reruns it
 * @param operations those sent, a scenario's included, up to the failing one
 */
public record Execution<C extends Record>(
        TestCase<C> testCase,
        List<Operation> operations,
        Branch branch,
        @Nullable Failure failure,
        String logTail) {}
