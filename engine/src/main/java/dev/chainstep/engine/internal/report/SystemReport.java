package dev.chainstep.engine.internal.report;

import dev.chainstep.model.Default;
import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.Printable;
import dev.chainstep.properties.report.SystemResult;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a run found and covered in one system.
 *
 * @param sut empty in older records
 * @param hunted the seeded fault that the run had to find, if it was a hunt
 * @param noVerdict why it proves nothing, if it does not
 * @param failureCount at least as many as {@code failures} lists
 * @param millis how long it took
 */
public record SystemReport(
        String system,
        @Default("") String sut,
        @Nullable String hunted,
        List<String> noVerdict,
        List<String> unchecked,
        long failureCount,
        List<FailureReport> failures,
        Reached reached,
        @Default("0") long millis) {

    /** With no view of any trace. */
    static SystemReport of(Narrator narrator, SystemResult result) {
        return of(narrator, result, null, Duration.ZERO, finding -> null);
    }

    public static SystemReport of(
            Narrator narrator,
            SystemResult result,
            @Nullable String hunted,
            Duration time,
            Function<Finding, @Nullable TraceView> views) {
        return new SystemReport(
                result.system(),
                result.sut(),
                hunted,
                Stream.ofNullable(result.noVerdict()).toList(),
                result.unchecked(),
                result.findings().size(),
                result.findings().stream()
                        .map(finding -> FailureReport.of(finding, views.apply(finding)))
                        .toList(),
                Reached.of(narrator, result),
                time.toMillis());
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
        return opening + " " + reached.extent();
    }

    /** With other failures listed, and the same count of them. */
    SystemReport withFailures(List<FailureReport> listed) {
        return withFailures(listed, failureCount);
    }

    /** Keeps the shortest of each kind of failure. */
    SystemReport withoutRepeats() {
        Map<List<String>, FailureReport> kinds = new LinkedHashMap<>();
        failures.forEach(failure -> kinds.merge(
                failure.signature(),
                failure,
                BinaryOperator.minBy(Comparator.comparing(FailureReport::flaky).thenComparing(FailureReport::length))));
        return withFailures(List.copyOf(kinds.values()), failureCount - failures.size() + kinds.size());
    }

    private SystemReport withFailures(List<FailureReport> listed, long count) {
        return new SystemReport(system, sut, hunted, noVerdict, unchecked, count, listed, reached, millis);
    }

    SystemReport plus(SystemReport other) {
        return new SystemReport(
                system,
                sut.contains(other.sut) ? sut : sut.isEmpty() ? other.sut : sut + "; " + other.sut,
                hunted,
                Reached.union(noVerdict, other.noVerdict),
                Reached.union(unchecked, other.unchecked),
                failureCount + other.failureCount,
                Stream.concat(failures.stream(), other.failures.stream()).toList(),
                reached.plus(other.reached),
                millis + other.millis);
    }
}
