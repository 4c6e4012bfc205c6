package dev.chainstep.properties.unit;

import dev.chainstep.simulator.unit.Driver.CrashPoint;
import dev.chainstep.sut.unit.Shard;
import org.jspecify.annotations.Nullable;

/** A phase, of a shard unless it is {@code initialize} or {@code finalize}. */
record Place(String phase, @Nullable Shard shard) {
    CrashPoint end() {
        return CrashPoint.after(phase, shard == null ? CrashPoint.NO_SHARD : shard.index());
    }

    @Override
    public String toString() {
        return shard == null ? phase : phase + " of shard " + shard.index();
    }
}
