package dev.chainstep.simulator.boundary;

import static com.google.common.base.Preconditions.checkState;

import dev.chainstep.model.Key;
import dev.chainstep.model.Observation;
import dev.chainstep.model.boundary.BoundaryConfig;
import dev.chainstep.model.boundary.EpochPhase;
import dev.chainstep.sut.unit.Batch;
import dev.chainstep.sut.unit.Cursor;
import dev.chainstep.sut.unit.Shard;
import dev.chainstep.sut.unit.Store;
import dev.chainstep.sut.unit.Stores;
import dev.chainstep.sut.unit.WorkUnit;
import java.util.Set;

/**
 * What the three units share: the cursor, completion, and the order of commits. Archive rows land before the state
 * commit that moves the cursor or marks completion, so a crash between the two only writes them again.
 */
abstract class LedgerUnit implements WorkUnit {
    /** One attempt at the unit that is due in a phase of an epoch. */
    record Job(
            EpochPhase dueIn,
            long epoch,
            BoundaryConfig config,
            Set<Fault> faults,
            Stores stores,
            int configuredShards) {}

    final Job job;
    final Store state;
    final Store archive;

    /** What {@code compute} has prepared for the present shard. */
    Observation shardWrites = new Observation();

    Observation shardRows = new Observation();

    private final Key cursorKey;
    private boolean complete;

    LedgerUnit(Job job) {
        this.job = job;
        state = job.stores().state();
        archive = job.stores().archive();
        cursorKey = LedgerUnits.cursorKey(job.dueIn());
    }

    /** Reads whatever the shards need of the global state. */
    abstract void readGlobals();

    /** The global pass, which also marks completion. */
    abstract void finish(Draft writes, Draft rows);

    boolean isComplete(Standing standing, Cursor cursor) {
        return standing == Standing.COMPLETE;
    }

    final boolean has(Fault fault) {
        return job.faults().contains(fault);
    }

    @Override
    public final Cursor initialize() {
        Standing standing = Standing.of(job.dueIn(), job.epoch(), state);
        checkState(standing != Standing.EARLY, "the unit of %s is not due yet in epoch %s", cursorKey, job.epoch());
        Cursor cursor = Cursor.resume(state, cursorKey, job.configuredShards());
        complete = isComplete(standing, cursor);
        if (complete) {
            return Cursor.atEnd(job.configuredShards());
        }
        readGlobals();
        int start = has(Fault.RESUME_FROM_ZERO) ? 0 : cursor.committed();
        int total = has(Fault.UNPINNED_SHARD_COUNT) ? job.configuredShards() : cursor.total();
        return new Cursor(Math.min(start, total), total);
    }

    @Override
    public void commitState(Shard shard) {
        commitRows();
        commitWrites(shard);
    }

    final void commitRows() {
        if (shardRows.size() > 0) {
            archive.commit(new Batch(shardRows));
            shardRows = new Observation();
        }
    }

    final void commitWrites(Shard shard) {
        state.commit(new Batch(shardWrites.put(cursorKey, shard.cursorAfter().toValue())));
        shardWrites = new Observation();
    }

    @Override
    public final void finalizeUnit() {
        if (!complete) {
            Draft writes = new Draft(state);
            Draft rows = new Draft(archive);
            finish(writes, rows);
            writes.delete(cursorKey);
            rows.commit();
            writes.commit();
        }
    }
}
