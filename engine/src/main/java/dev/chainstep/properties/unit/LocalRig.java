package dev.chainstep.properties.unit;

import static java.util.Objects.requireNonNull;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.chainstep.model.Value;
import dev.chainstep.simulator.unit.CrashPoint;
import dev.chainstep.simulator.unit.Driver;
import dev.chainstep.simulator.unit.Driver.Watcher;
import dev.chainstep.simulator.unit.MemoryStores;
import dev.chainstep.simulator.unit.Snapshot;
import dev.chainstep.simulator.unit.SqliteStores;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.internal.json.FileErrors;
import dev.chainstep.sut.unit.WorkUnit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A unit in this JVM, on stores that the harness hands in. */
final class LocalRig<F> implements Rig<F> {
    private final Settings settings;
    private final Function<F, Fixture> fixtures;
    private final Function<F, WorkUnit.Factory> units;
    private final MemoryStores memory;
    private @Nullable SqliteStores disk;
    private @Nullable Path scratch;
    private @Nullable Snapshot loaded;
    private @Nullable Driver driver;

    LocalRig(Settings settings, Function<F, Fixture> fixtures, Function<F, WorkUnit.Factory> units) {
        this.settings = settings;
        this.fixtures = fixtures;
        this.units = units;
        memory = settings.newMemoryStores();
        if (settings.sqliteFolder.isEmpty()) {
            return;
        }
        // A new folder, because the user's may hold stores that are not ours to overwrite.
        Path folder = settings.sqliteFolder.get();
        try {
            scratch = Files.createTempDirectory(Files.createDirectories(folder), "stores");
        } catch (IOException e) {
            throw new BadInputException(folder + ": " + FileErrors.explain(e), e);
        }
        disk = SqliteStores.open(scratch, settings.layout, settings.stores);
    }

    @Override
    public Value json(Sample<F> sample) {
        return fixtureOf(sample).toValue();
    }

    private Fixture fixtureOf(Sample<F> sample) {
        return sample.reduced() == null ? fixtures.apply(sample.origin()) : Fixture.from(sample.reduced());
    }

    @Override
    public void select(Sample<F> sample) {
        MemoryStores fresh = settings.newMemoryStores();
        fixtureOf(sample).loadInto(fresh);
        loaded = fresh.snapshot();
        driver = new Driver(units.apply(sample.origin()), settings.phases);
    }

    @Override
    public void reset() {
        rewind(requireNonNull(loaded));
    }

    @Override
    public boolean canRewind() {
        return true;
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
    public void share(Snapshot equal) {
        if (isFast()) {
            rewind(equal);
        }
    }

    @Override
    public boolean seesCommits() {
        return true;
    }

    @Override
    public boolean isFast() {
        return scratch == null;
    }

    @Override
    public boolean attempt(int shards, @Nullable CrashPoint point, Watcher watcher) throws Exception {
        return requireNonNull(driver).attempt(disk == null ? memory : disk, shards, point, watcher);
    }

    @Override
    public Snapshot snapshot() {
        return disk == null ? memory.snapshot() : disk.snapshot();
    }

    @Override
    public void close() {
        if (disk != null && scratch != null) {
            disk.close();
            try {
                MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
