package dev.chainstep.cli;

import dev.chainstep.properties.report.SystemResult;
import java.util.List;

/** What the process's exit status says. */
final class ExitStatus {
    static final int PASSED = 0;
    static final int FAILED = 1;
    static final int BAD_INPUT = 2;
    static final int NO_VERDICT = 3;

    private ExitStatus() {}

    /** A failure is a verdict even where another part of the run gave none. */
    static int of(List<SystemResult> results) {
        if (results.stream().anyMatch(result -> !result.findings().isEmpty())) {
            return FAILED;
        }
        return !results.isEmpty() && results.stream().allMatch(SystemResult::passed) ? PASSED : NO_VERDICT;
    }
}
