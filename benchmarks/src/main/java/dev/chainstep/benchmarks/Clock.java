package dev.chainstep.benchmarks;

import io.vavr.CheckedRunnable;
import java.lang.management.ManagementFactory;

/** The ways to tell seconds. */
enum Clock {
    /** Exact to microseconds; leaves out the collector and the compiler. */
    THREAD_CPU,
    /** All threads of the JVM, in ticks of 10 ms. */
    PROCESS_CPU,
    WALL;

    double now() {
        long nanos = switch (this) {
            case THREAD_CPU -> ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
            case PROCESS_CPU ->
                ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
            case WALL -> System.nanoTime();
        };
        return nanos / 1e9;
    }

    double time(CheckedRunnable work) {
        double began = now();
        work.unchecked().run();
        return now() - began;
    }
}
