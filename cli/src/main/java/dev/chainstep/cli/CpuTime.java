package dev.chainstep.cli;

import java.time.Duration;

/** The CPU time of this whole process, the compiler and the collector included. */
final class CpuTime {
    private CpuTime() {}

    static double seconds() {
        return ProcessHandle.current()
                        .info()
                        .totalCpuDuration()
                        .orElse(Duration.ZERO)
                        .toMillis()
                / 1000.0;
    }
}
