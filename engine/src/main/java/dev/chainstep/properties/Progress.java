package dev.chainstep.properties;

import java.util.concurrent.atomic.AtomicLong;

/** How far a run has come, for another thread to show; and the way to stop it early. */
public final class Progress {
    private final AtomicLong steps = new AtomicLong();
    private final AtomicLong traces = new AtomicLong();
    private volatile String activity = "";
    private volatile boolean stopped;

    public void traceDone(long itsSteps) {
        traces.incrementAndGet();
        steps.addAndGet(itsSteps);
    }

    public long steps() {
        return steps.get();
    }

    public long traces() {
        return traces.get();
    }

    /** Such as {@code update} or {@code update: shrinking, 31 steps}. */
    public String activity() {
        return activity;
    }

    public void setActivity(String now) {
        activity = now;
    }

    /** The run ends after the step in hand, and returns what it has, the best shrink so far included. */
    public void stop() {
        stopped = true;
    }

    public boolean isStopped() {
        return stopped;
    }
}
