package dev.chainstep.simulator.unit;

import dev.chainstep.model.Observation;
import dev.chainstep.sut.unit.Cursor;
import dev.chainstep.sut.unit.Shard;
import org.jspecify.annotations.Nullable;

/** Sees an attempt from outside. The shard is null in {@code initialize} and {@code finalize}. */
public interface Watcher {
    Watcher NONE = new Watcher() {};

    default void beforePhase(String phase, @Nullable Shard shard) {}

    /** What {@code initialize} answered. */
    default void planned(Cursor start) {}

    /** A commit has landed. A null value is a delete. */
    default void committed(String store, Observation deltas) {}

    default void afterPhase(String phase, @Nullable Shard shard) {}
}
