package dev.chainstep.properties.unit;

import com.google.common.collect.Maps;
import dev.chainstep.model.Value;
import dev.chainstep.simulator.unit.Contents;
import dev.chainstep.simulator.unit.CrashPoint;
import dev.chainstep.simulator.unit.Driver;
import dev.chainstep.simulator.unit.Driver.Watcher;
import dev.chainstep.simulator.unit.MemoryStores;
import dev.chainstep.simulator.unit.Snapshot;
import dev.chainstep.sut.SutFailure;
import dev.chainstep.sut.internal.process.UnitProcess;
import dev.chainstep.sut.unit.Batch;
import dev.chainstep.sut.unit.Cursor;
import dev.chainstep.sut.unit.Phases;
import dev.chainstep.sut.unit.Shard;
import dev.chainstep.sut.unit.Stores;
import dev.chainstep.sut.unit.WorkUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A unit in another process, on its own stores. The harness keeps a copy of what it can see of them. */
final class ProcessRig implements Rig<Object> {
    private final Settings settings;
    private final UnitProcess process;
    private final MemoryStores copy;
    private Value fixture = Value.Null.NULL;
    private boolean reportsCommits;

    ProcessRig(Settings settings, List<String> command) {
        this.settings = settings;
        process = new UnitProcess(command, settings.stores, settings.phaseTimeout);
        copy = settings.newMemoryStores();
    }

    @Override
    public Value json(Sample<Object> sample) {
        if (sample.reduced() != null) {
            return sample.reduced();
        }
        return sample.origin() instanceof Fixture stores ? stores.toValue() : Value.from(sample.origin());
    }

    @Override
    public void select(Sample<Object> sample) {
        fixture = json(sample);
    }

    @Override
    public void reset() {
        reportsCommits = process.load(settings.name, fixture);
        copy.restore(dump());
    }

    private Snapshot dump() {
        return Snapshot.of(Maps.transformValues(process.dump(), Contents.empty(settings.layout)::with));
    }

    @Override
    public boolean canRewind() {
        return false;
    }

    @Override
    public void rewind(Snapshot earlier) {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean seesCommits() {
        return reportsCommits;
    }

    @Override
    public boolean isFast() {
        return false;
    }

    @Override
    public boolean attempt(int shards, @Nullable CrashPoint point, Watcher watcher) throws Exception {
        int lastCommit = point instanceof CrashPoint.AfterCommit after ? after.commit() : 0;
        Driver driver = new Driver((stores, count) -> new Remote(stores, count, lastCommit), settings.phases);
        boolean crashed = driver.attempt(copy, shards, point, watcher);
        // A finished unit is discarded too, so that nothing of it is left for the next lifecycle.
        process.crash();
        Snapshot survived = dump();
        List<Difference> unexplained = settings.mask.differences(copy.snapshot(), survived);
        if (!unexplained.isEmpty()) {
            Difference first = unexplained.get(0);
            throw new SutFailure(
                    SutFailure.Kind.ERROR,
                    "after a crash its %s store has %s = %s, but its %s gave %s"
                            .formatted(
                                    first.store(),
                                    first.key(),
                                    FailureText.show(first.found()),
                                    reportsCommits ? "reported commits" : "last dump",
                                    FailureText.show(first.expected())));
        }
        return crashed;
    }

    @Override
    public Snapshot snapshot() {
        return copy.snapshot();
    }

    @Override
    public void close() {
        process.close();
    }

    /** Runs each phase in the process, and repeats its commits on the copy, where the driver sees them. */
    private final class Remote implements WorkUnit {
        private final Stores stores;
        private final int shards;
        private int commitsLeft;

        Remote(Stores stores, int shards, int lastCommit) {
            this.stores = stores;
            this.shards = shards;
            commitsLeft = lastCommit;
        }

        @Override
        public Cursor initialize() {
            UnitProcess.Initialized reply = process.initialize(shards, commitsLeft);
            repeat(reply.commits());
            return reply.start();
        }

        @Override
        public void run(String phase, Shard shard) {
            repeat(process.run(phase, shard, commitsLeft));
        }

        @Override
        public void finalizeUnit() {
            repeat(process.run(Phases.FINALIZE, null, commitsLeft));
        }

        private void repeat(List<UnitProcess.Commit> commits) {
            commitsLeft -= commits.size();
            commits.forEach(commit -> stores.named(commit.store()).commit(new Batch(commit.changes())));
            if (!reportsCommits) {
                dump().stores().forEach((store, contents) -> {
                    Batch changes = copy.snapshot().named(store).changesTo(contents);
                    if (!changes.isEmpty()) {
                        stores.named(store).commit(changes);
                    }
                });
            }
        }

        @Override
        public void load(Shard shard) {
            run(Phases.LOAD, shard);
        }

        @Override
        public void compute(Shard shard) {
            run(Phases.COMPUTE, shard);
        }

        @Override
        public void commitState(Shard shard) {
            run(Phases.COMMIT_STATE, shard);
        }
    }
}
