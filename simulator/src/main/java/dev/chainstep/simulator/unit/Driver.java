package dev.chainstep.simulator.unit;

import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.model.Observation;
import dev.chainstep.sut.unit.Cursor;
import dev.chainstep.sut.unit.Shard;
import dev.chainstep.sut.unit.Stores;
import dev.chainstep.sut.unit.WorkUnit;
import dev.chainstep.sut.unit.WorkUnit.Phases;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the lifecycle of a work unit, and crashes it where told. What the unit throws is passed on. */
public final class Driver {
    /** A moment in one attempt at which the unit may die. */
    public sealed interface CrashPoint {
        /** The shard of {@code initialize} and {@code finalize}. */
        int NO_SHARD = -1;

        /** After {@code initialize} or {@code finalize}. */
        static CrashPoint after(String phase) {
            return new AfterPhase(phase, NO_SHARD);
        }

        static CrashPoint after(String phase, int shard) {
            return new AfterPhase(phase, shard);
        }

        /** After the attempt's n-th commit to any store, from 1. An empty batch counts. */
        static CrashPoint afterCommit(int commit) {
            return new AfterCommit(commit);
        }

        record AfterPhase(String phase, int shard) implements CrashPoint {
            @Override
            public String toString() {
                return "after " + phase + (shard == NO_SHARD ? "" : " of shard " + shard);
            }
        }

        record AfterCommit(int commit) implements CrashPoint {
            @Override
            public String toString() {
                return "after commit " + commit;
            }
        }
    }

    /** A crash, and the shard count that is configured from the restart on. */
    public record Crash(CrashPoint point, int restartShards) {}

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

    private final WorkUnit.Factory units;
    private final ImmutableList<String> shardPhases;

    public Driver(WorkUnit.Factory units) {
        this(units, Phases.PER_SHARD);
    }

    public Driver(WorkUnit.Factory units, List<String> shardPhases) {
        this.units = units;
        this.shardPhases = ImmutableList.copyOf(shardPhases);
    }

    /** One clean lifecycle. */
    public void run(Stores stores, int shards) throws Exception {
        run(stores, shards, List.of());
    }

    /** One attempt for each crash, and a last that finishes. An attempt that never reaches its point ends the run. */
    public void run(Stores stores, int shards, List<Crash> crashes) throws Exception {
        int configured = shards;
        for (Crash crash : crashes) {
            if (!attempt(stores, configured, crash.point(), Watcher.NONE)) {
                return;
            }
            configured = crash.restartShards();
        }
        attempt(stores, configured, null, Watcher.NONE);
    }

    /** Runs a new unit until it finishes or reaches the point, and tells whether it crashed. */
    @CanIgnoreReturnValue
    public boolean attempt(Stores stores, int shards, @Nullable CrashPoint point, Watcher watcher) throws Exception {
        Shard.checkCount(shards);
        Attempt attempt = new Attempt(stores, point, watcher);
        try {
            attempt.begin(Phases.INITIALIZE, null);
            WorkUnit unit = units.create(attempt, shards);
            Cursor start = unit.initialize();
            Shard.checkCount(start.total());
            watcher.planned(start);
            attempt.end(Phases.INITIALIZE, null);
            for (int index = start.committed(); index < start.total(); index++) {
                Shard shard = new Shard(index, start.total());
                for (int i = 0; i < shardPhases.size(); i++) {
                    attempt.begin(shardPhases.get(i), shard);
                    unit.run(shardPhases.get(i), shard);
                    attempt.end(shardPhases.get(i), shard);
                }
            }
            attempt.begin(Phases.FINALIZE, null);
            unit.finalizeUnit();
            attempt.end(Phases.FINALIZE, null);
        } catch (Exception | Attempt.Crashed e) {
            // A unit may have wrapped the crash in an exception of its own.
            if (!attempt.hasCrashed()) {
                throw e;
            }
        }
        return attempt.hasCrashed();
    }
}
