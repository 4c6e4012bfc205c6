package dev.chainstep.simulator.unit;

import dev.chainstep.sut.unit.Stores;

/** Stores that a test can read whole, and put back as they were. */
public interface RewindableStores extends Stores, AutoCloseable {
    Snapshot snapshot();

    /** Replaces all that the stores hold. */
    void restore(Snapshot earlier);

    @Override
    default void close() {}
}
