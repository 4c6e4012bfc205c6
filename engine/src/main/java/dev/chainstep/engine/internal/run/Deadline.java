package dev.chainstep.engine.internal.run;

import dev.chainstep.properties.Progress;
import java.time.Duration;

/** The end of the time for a job, which comes at once if the user stops the run. */
public final class Deadline {
    private final long began = System.nanoTime();
    private final Duration budget;
    private final Progress progress;

    public Deadline(Duration budget, Progress progress) {
        this.budget = budget;
        this.progress = progress;
    }

    public Duration left() {
        return budget.minusNanos(System.nanoTime() - began);
    }

    public boolean isPast() {
        return progress.isStopped() || left().compareTo(Duration.ZERO) <= 0;
    }
}
