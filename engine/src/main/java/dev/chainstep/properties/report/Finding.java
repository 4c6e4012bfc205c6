package dev.chainstep.properties.report;

import dev.chainstep.model.Operation;
import dev.chainstep.properties.invariant.Branch;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A failure, ready to report.
 *
 * @param trace the trace's name
 * @param length the steps of the trace that shows it
 * @param remark how it was shrunk, or why not; where in a file it stands
 * @param file where it is saved, or the file that it was read from
 * @param text the whole report, for a terminal
 * @param evidence null once a run has so many findings that keeping them would fill the memory
 */
public record Finding(
        String system,
        String trace,
        Failure failure,
        long foundAfterSteps,
        int originalLength,
        int length,
        boolean flaky,
        String remark,
        @Nullable Path file,
        String again,
        String logTail,
        String text,
        @Nullable Evidence evidence) {
    public String property() {
        return failure.property();
    }

    public Finding withoutEvidence() {
        return new Finding(
                system,
                trace,
                failure,
                foundAfterSteps,
                originalLength,
                length,
                flaky,
                remark,
                file,
                again,
                logTail,
                text,
                null);
    }

    /**
     * A failing trace as it ran.
     *
     * @param branch its {@link Branch#history()} lacks a last step in which the SUT threw, died or hung
     * @param operations up to and including the failing one
     * @param comparedWith what every step was compared with, such as {@code model}; empty if nothing
     */
    public record Evidence(Branch branch, List<Operation> operations, String comparedWith) {}
}
