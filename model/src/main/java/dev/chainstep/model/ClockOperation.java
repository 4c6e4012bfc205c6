package dev.chainstep.model;

import com.google.common.math.LongMath;

/** The operation that moves a system's time. */
public interface ClockOperation extends Operation {
    /** How many slots or blocks pass. */
    long elapsed();

    /** The same operation with another positive length, for splitting and merging ticks. */
    ClockOperation withElapsed(long slots);

    /** The time after any operation: only an accepted tick moves it. */
    static long timeAfter(long time, Operation operation, Outcome outcome) {
        return operation instanceof ClockOperation tick && outcome.isOk()
                ? LongMath.saturatedAdd(time, tick.elapsed())
                : time;
    }
}
