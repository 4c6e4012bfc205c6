package dev.chainstep.engine.internal.report;

import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.report.Printable;
import dev.chainstep.properties.report.SystemResult;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a run found and covered in one system.
 *
 * @param hunted the seeded fault that the run had to find, if it was a hunt
 * @param noVerdict why it proves nothing, if it does not
 * @param failureCount at least as many as {@code failures} lists
 */
public record SystemReport(
        String system,
        @Nullable String hunted,
        List<String> noVerdict,
        List<String> unchecked,
        long failureCount,
        List<FailureReport> failures,
        Reached reached) {

    public static SystemReport of(Narrator narrator, SystemResult result, @Nullable String hunted, TraceViews views) {
        return new SystemReport(
                result.system(),
                hunted,
                Stream.ofNullable(result.noVerdict()).toList(),
                result.unchecked(),
                result.findings().size(),
                result.findings().stream()
                        .map(finding -> FailureReport.of(finding, views.of(narrator, finding)))
                        .toList(),
                Reached.of(narrator, result));
    }

    public Verdict verdict() {
        if (failureCount > 0) {
            return hunted == null ? Verdict.FAILED : Verdict.PASSED;
        } else if (!noVerdict.isEmpty()) {
            return Verdict.NO_VERDICT;
        }
        return hunted == null ? Verdict.PASSED : Verdict.FAILED;
    }

    /** Such as {@code update}, or {@code update --fault cutoff-ignored} in a hunt. */
    public String title() {
        return hunted == null ? system : system + " --fault " + hunted;
    }

    /** Such as {@code passed 1,000 traces, 183,002 steps (76% accepted)}. */
    public String headline() {
        String opening = switch (verdict()) {
            case PASSED -> hunted == null ? "passed" : "found in";
            case FAILED ->
                hunted == null ? "FAILED, " + Printable.count(failureCount, "failure") + " in" : "NOT FOUND in";
            case NO_VERDICT -> "NO VERDICT after";
        };
        return opening + " " + Printable.count(reached.traces(), "trace") + ", "
                + Printable.count(reached.steps(), "step")
                + (reached.steps() == 0
                        ? ""
                        : " (" + Printable.percent(reached.accepted(), reached.steps()) + " accepted)");
    }

    SystemReport withFailures(List<FailureReport> listed) {
        return new SystemReport(system, hunted, noVerdict, unchecked, failureCount, listed, reached);
    }

    SystemReport plus(SystemReport other) {
        return new SystemReport(
                system,
                hunted,
                Reached.union(noVerdict, other.noVerdict),
                Reached.union(unchecked, other.unchecked),
                failureCount + other.failureCount,
                Stream.concat(failures.stream(), other.failures.stream()).toList(),
                reached.plus(other.reached));
    }
}
