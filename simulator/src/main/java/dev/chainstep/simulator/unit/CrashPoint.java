package dev.chainstep.simulator.unit;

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
