package dev.chainstep.sut.unit;

import com.google.common.collect.ImmutableList;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.Names;

/**
 * One attempt at a piece of sharded work. A driver calls {@link #initialize}, then the four phases for each shard that
 * is left, then {@link #finalizeUnit}. A crash discards the unit, and a new one starts on the same stores.
 */
public interface WorkUnit {
    /** The names of the phases of a lifecycle. */
    final class Phases {
        public static final String INITIALIZE = "initialize";
        public static final String LOAD = "load";
        public static final String COMPUTE = "compute";
        public static final String COMMIT_STATE = "commitState";
        public static final String COMMIT_ARCHIVE = "commitArchive";
        public static final String FINALIZE = "finalize";

        /** What runs for each shard, unless a unit declares otherwise. */
        public static final ImmutableList<String> PER_SHARD =
                ImmutableList.of(LOAD, COMPUTE, COMMIT_STATE, COMMIT_ARCHIVE);

        private Phases() {}
    }

    /** Makes a new unit for each attempt. Units share nothing but the stores. */
    @FunctionalInterface
    interface Factory {
        WorkUnit create(Stores stores, int configuredShards) throws Exception;
    }

    /**
     * Reads the cursor and whatever is global, and writes nothing.
     *
     * @return the first shard to run and the shard count: see {@link Cursor#resume} and {@link Cursor#atEnd}
     */
    Cursor initialize() throws Exception;

    /** Reads the shard's entities, and writes nothing. */
    void load(Shard shard) throws Exception;

    /** Touches no store. */
    void compute(Shard shard) throws Exception;

    /** One state commit: the shard's entities, its additions to the accumulators, and the cursor. */
    void commitState(Shard shard) throws Exception;

    /** Rows written here are lost in a crash after the cursor has moved; it is safer to commit them before. */
    default void commitArchive(Shard shard) throws Exception {}

    /** The global pass, whose state commit deletes the cursor and marks completion. Called for a complete unit too. */
    void finalizeUnit() throws Exception;

    /** Runs a phase of one shard by name. A unit that declares phases of its own overrides this. */
    default void run(String phase, Shard shard) throws Exception {
        switch (phase) {
            case Phases.LOAD -> load(shard);
            case Phases.COMPUTE -> compute(shard);
            case Phases.COMMIT_STATE -> commitState(shard);
            case Phases.COMMIT_ARCHIVE -> commitArchive(shard);
            default ->
                throw new BadInputException(
                        Names.unknown("phase", phase, Phases.PER_SHARD) + " (override WorkUnit.run to add one)");
        }
    }
}
