package dev.chainstep.model;

/** The operation that moves a system's time. */
public interface ClockOperation extends Operation {
    /** How many slots or blocks pass. */
    long elapsed();

    /** The same operation with another positive length, for splitting and merging ticks. */
    ClockOperation withElapsed(long slots);
}
