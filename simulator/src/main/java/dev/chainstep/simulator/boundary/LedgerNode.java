package dev.chainstep.simulator.boundary;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import com.google.common.primitives.Ints;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.boundary.BoundaryConfig;
import dev.chainstep.model.boundary.LedgerAction;
import dev.chainstep.model.boundary.PlannedCrash;
import dev.chainstep.model.boundary.Rejections;
import dev.chainstep.model.boundary.UnitRun;
import dev.chainstep.simulator.internal.node.Journal;
import dev.chainstep.simulator.unit.Driver;
import dev.chainstep.simulator.unit.Driver.Crash;
import dev.chainstep.simulator.unit.Driver.CrashPoint;
import dev.chainstep.simulator.unit.MemoryStores;
import dev.chainstep.simulator.unit.Snapshot;
import dev.chainstep.simulator.unit.Snapshot.Contents;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Support;
import dev.chainstep.sut.Sut;
import dev.chainstep.sut.unit.Batch;
import dev.chainstep.sut.unit.Shard;
import dev.chainstep.sut.unit.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A ledger that lives wholly in a state store and an archive store, and does its boundary work in shards. */
public final class LedgerNode implements Sut<BoundaryConfig> {
    private final Set<Fault> faults;
    private MemoryStores stores = new MemoryStores(LedgerUnits.LAYOUT);
    private Journal journal = new Journal();
    private @Nullable BoundaryConfig config;

    public LedgerNode(Set<Fault> faults) {
        this.faults = Sets.immutableEnumSet(faults);
    }

    @Override
    public void start(BoundaryConfig genesis) {
        config = genesis;
        journal = new Journal();
        stores = new MemoryStores(LedgerUnits.LAYOUT);
        stores.state().commit(Genesis.of(genesis));
    }

    @Override
    public Reply perform(Operation operation) throws Exception {
        if (operation instanceof ChainOperation.Restart) {
            // Nothing is held in memory between operations.
            return Reply.ok().withState(observe());
        }
        Snapshot before = snapshot();
        Outcome outcome = Outcome.OK;
        boolean undoable = true;
        if (operation instanceof ChainOperation.Rollback rollback) {
            journal.rollBack(rollback.steps());
            undoable = false;
        } else {
            journal.beginStep();
            outcome = operation instanceof UnitRun unit
                    ? run(unit)
                    : new Transactions(requireNonNull(config), stores.state(), faults)
                            .execute((LedgerAction) operation);
        }
        Observation changes = new Observation();
        Snapshot after = snapshot();
        collect(before.state(), after.state(), stores.state(), changes, undoable);
        collect(before.archive(), after.archive(), stores.archive(), changes, undoable);
        return new Reply(outcome, changes, null, null);
    }

    private Outcome run(UnitRun unit) throws Exception {
        BoundaryConfig genesis = requireNonNull(config);
        long first = unit.shards().getOrElse((long) genesis.shards());
        if (!Shard.isCount(first)) {
            return Rejections.BAD_SHARD_COUNT;
        }
        long configured = first;
        List<Crash> crashes = new ArrayList<>();
        for (PlannedCrash crash : unit.crashes()) {
            configured = crash.shards().getOrElse(configured);
            if (!Shard.isCount(configured)) {
                return Rejections.BAD_SHARD_COUNT;
            }
            crashes.add(new Crash(pointOf(crash), (int) configured));
        }
        if (Standing.of(unit.dueIn(), unit.epoch(), stores.state()) == Standing.EARLY) {
            return Rejections.OUT_OF_ORDER;
        }
        new Driver(LedgerUnits.factory(unit.dueIn(), unit.epoch(), genesis, faults)).run(stores, (int) first, crashes);
        return Outcome.OK;
    }

    private static CrashPoint pointOf(PlannedCrash crash) {
        if (crash.commit().isDefined()) {
            return CrashPoint.afterCommit(Ints.saturatedCast(crash.commit().get()));
        }
        return CrashPoint.after(
                crash.after().get().toString(),
                crash.shard().map(Ints::saturatedCast).getOrElse(CrashPoint.NO_SHARD));
    }

    /** Adds what has changed in a store, and notes in the journal how to take it back. */
    private void collect(Contents before, Contents after, Store store, Observation changes, boolean undoable) {
        Observation undo = new Observation();
        before.diff(after, (key, old, now) -> {
            changes.put(key, now);
            undo.put(key, old);
        });
        if (undoable && undo.size() > 0) {
            journal.record(() -> store.commit(new Batch(undo)));
        }
    }

    @Override
    public Observation observe() {
        Observation all = new Observation();
        snapshot().state().forEach(all::put);
        snapshot().archive().forEach(all::put);
        return all;
    }

    /** What the stores hold now, as a starting point for tests of a single unit. */
    public Snapshot snapshot() {
        return stores.snapshot();
    }

    @Override
    public boolean takesBatches() {
        return true;
    }

    @Override
    public Support support() {
        return Support.EVERYTHING;
    }
}
