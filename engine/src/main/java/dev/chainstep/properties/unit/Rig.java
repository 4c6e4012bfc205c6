package dev.chainstep.properties.unit;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.simulator.unit.Driver.CrashPoint;
import dev.chainstep.simulator.unit.Driver.Watcher;
import dev.chainstep.simulator.unit.Snapshot;
import org.jspecify.annotations.Nullable;

/** A unit with its stores, wherever they live, and one fixture. */
interface Rig extends AutoCloseable {
    /** Forgets all that has run, and loads the fixture. */
    void reset();

    /** Puts earlier stores back, if they are all that survives a crash. */
    default void rewind(Snapshot earlier) {
        throw new UnsupportedOperationException();
    }

    /** False if commits are only inferred, from the stores before and after a phase. */
    default boolean seesCommits() {
        return true;
    }

    /** False if something in the unit's memory may outlive a crash. */
    default boolean losesMemory() {
        return true;
    }

    /** As {@link Driver#attempt}. */
    @CanIgnoreReturnValue
    boolean attempt(int shards, @Nullable CrashPoint point, Watcher watcher) throws Exception;

    Snapshot snapshot();

    @Override
    void close();
}
