package dev.chainstep.benchmarks;

import java.time.Duration;

/** How much a section does. A quick one shows only that it runs. */
enum Effort {
    FULL,
    QUICK;

    Duration seconds(double full) {
        return Duration.ofMillis((long) (full * (this == FULL ? 1000 : 10)));
    }

    int size(int full) {
        return this == FULL ? full : Math.max(1, full / 100);
    }

    /** How many seeds, rounds or cases. */
    int count(int full) {
        return this == FULL ? full : 1;
    }
}
