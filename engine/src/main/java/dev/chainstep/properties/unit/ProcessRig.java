package dev.chainstep.properties.unit;

import com.google.common.collect.Maps;
import dev.chainstep.model.Value;
import dev.chainstep.properties.unit.UnitFailure.Difference;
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
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A unit in another process, on its own stores. The harness keeps a copy of what it can see of them. */
final class ProcessRig implements Rig {
    private final Settings settings;
    private final Value fixture;
    private final UnitProcess process;
    private final MemoryStores copy;
    private @Nullable Scratch scratch;
    private boolean attempted;

    ProcessRig(Settings settings, Value fixture) {
        this.settings = settings;
        this.fixture = fixture;
        process =
                new UnitProcess(settings.command, settings.directory, settings.stores, settings.options.stepTimeout());
        copy = settings.newMemoryStores();
    }

    @Override
    public void reset() {
        // The last folder goes only when the process has let go of it.
        try (Scratch unused = scratch) {
            scratch = Scratch.under(
                    Path.of(System.getenv().getOrDefault("TMPDIR", System.getProperty("java.io.tmpdir"))));
            process.load(settings.name, fixture, scratch.folder());
        }
        copy.restore(dump());
        attempted = false;
    }

    private Snapshot dump() {
        return Snapshot.of(Maps.transformValues(process.dump(), Contents.empty(settings.layout)::with));
    }

    @Override
    public boolean seesCommits() {
        return process.reportsCommits();
    }

    @Override
    public boolean losesMemory() {
        return process.reopens() && settings.notKilled.isEmpty();
    }

    @Override
    public boolean attempt(int shards, @Nullable CrashPoint point, Watcher watcher) throws Exception {
        if (attempted && losesMemory()) {
            watcher.beforePhase("reopen", null);
            process.killAndReopen();
            demandCopy("after the kill");
        }
        attempted = true;
        int lastCommit = point instanceof CrashPoint.AfterCommit after ? after.commit() : 0;
        Driver driver = new Driver((stores, count) -> new Remote(stores, count, lastCommit), settings.phases);
        boolean crashed = driver.attempt(copy, shards, point, watcher);
        if (!losesMemory()) {
            process.discardUnit();
        }
        if (!crashed || !losesMemory()) {
            demandCopy("then");
        }
        return crashed;
    }

    private void demandCopy(String when) {
        Snapshot found = dump();
        for (Difference lost : settings.mask.differences(copy.snapshot(), found)) {
            throw new SutFailure(
                    SutFailure.Kind.ERROR,
                    "%s its %s store has %s = %s, but its %s gave %s"
                            .formatted(
                                    when,
                                    lost.store(),
                                    lost.key(),
                                    FailureText.show(lost.found()),
                                    seesCommits() ? "reported commits" : "last dump",
                                    FailureText.show(lost.expected())));
        }
        if (!seesCommits()) {
            // What is ignored may have changed, which the next phase must not be blamed for.
            copy.restore(found);
        }
    }

    @Override
    public Snapshot snapshot() {
        return copy.snapshot();
    }

    @Override
    public void close() {
        try (Scratch unused = scratch) {
            process.close();
        }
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
            if (!seesCommits()) {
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
