package dev.chainstep.properties.unit;

import dev.chainstep.model.Observation;
import dev.chainstep.simulator.unit.Snapshot;
import dev.chainstep.sut.unit.Cursor;

/** Sees an attempt, with the stores as they are at each moment. */
interface Observer {
    Observer NONE = new Observer() {};

    /** What {@code initialize} answered, and the stores that it found. */
    default void planned(Cursor start, Snapshot found) {}

    default void committed(Place place, String store, Observation deltas, Snapshot after) {}

    default void afterPhase(Place place, Snapshot stores) {}
}
