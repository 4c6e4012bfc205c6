package dev.chainstep.cli;

import dev.chainstep.engine.RunReport;

/** What the process's exit status says. */
final class ExitStatus {
    static final int PASSED = 0;
    static final int FAILED = 1;
    static final int BAD_INPUT = 2;
    static final int NO_VERDICT = 3;

    private ExitStatus() {}

    static int of(RunReport report) {
        return report.failed() ? FAILED : report.passed() ? PASSED : NO_VERDICT;
    }
}
