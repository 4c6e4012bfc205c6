package dev.chainstep.properties.unit;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.model.Value;
import dev.chainstep.simulator.unit.CrashPoint;
import dev.chainstep.simulator.unit.Driver.Watcher;
import dev.chainstep.simulator.unit.Snapshot;
import org.jspecify.annotations.Nullable;

/** A unit with its stores, wherever they live. */
interface Rig<F> extends AutoCloseable {
    /** The JSON that a fixture is shown, saved and shrunk as. */
    Value json(Sample<F> sample);

    /** Chooses the fixture that {@link #reset} loads. */
    void select(Sample<F> sample);

    /** Forgets all that has run, and loads the fixture. */
    void reset();

    /** Whether the snapshots hold all that survives a crash, so that {@link #rewind} works. */
    boolean canRewind();

    void rewind(Snapshot earlier);

    /** Tells that the stores equal an earlier snapshot, with which later ones can then share their parts. */
    default void share(Snapshot equal) {}

    /** False if commits are only inferred, from the stores before and after a phase. */
    boolean seesCommits();

    /** Whether a commit takes no I/O. */
    boolean isFast();

    /** As {@link Driver#attempt}. */
    @CanIgnoreReturnValue
    boolean attempt(int shards, @Nullable CrashPoint point, Watcher watcher) throws Exception;

    Snapshot snapshot();

    @Override
    void close();
}
