package dev.chainstep.properties.unit;

import static java.util.Objects.requireNonNull;

import dev.chainstep.simulator.unit.Driver;
import dev.chainstep.simulator.unit.Driver.CrashPoint;
import dev.chainstep.simulator.unit.Driver.Watcher;
import dev.chainstep.simulator.unit.MemoryStores;
import dev.chainstep.simulator.unit.Snapshot;
import dev.chainstep.simulator.unit.SqliteStores;
import dev.chainstep.sut.unit.WorkUnit;
import org.jspecify.annotations.Nullable;

/** A unit in this JVM, on stores that the harness hands in. */
final class LocalRig implements Rig {
    private final Driver driver;
    private final MemoryStores memory;
    private final Snapshot loaded;
    private final @Nullable Scratch scratch;
    private final @Nullable SqliteStores disk;

    LocalRig(Settings settings, Fixture fixture, WorkUnit.Factory units) {
        driver = new Driver(units, settings.phases);
        memory = settings.newMemoryStores();
        fixture.loadInto(memory);
        loaded = memory.snapshot();
        scratch = settings.sqliteFolder.map(Scratch::under).orElse(null);
        disk = scratch == null ? null : SqliteStores.open(scratch.folder(), settings.layout, settings.stores);
    }

    @Override
    public void reset() {
        rewind(loaded);
    }

    @Override
    public void rewind(Snapshot earlier) {
        if (disk == null) {
            memory.restore(earlier);
        } else {
            disk.restore(earlier);
        }
    }

    @Override
    public boolean attempt(int shards, @Nullable CrashPoint point, Watcher watcher) throws Exception {
        return driver.attempt(disk == null ? memory : disk, shards, point, watcher);
    }

    @Override
    public Snapshot snapshot() {
        return disk == null ? memory.snapshot() : disk.snapshot();
    }

    @Override
    public void close() {
        if (disk != null) {
            disk.close();
            requireNonNull(scratch).close();
        }
    }
}
