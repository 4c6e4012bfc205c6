package dev.chainstep.properties.unit;

import dev.chainstep.model.Value;
import dev.chainstep.properties.unit.UnitFailure.Difference;
import dev.chainstep.simulator.unit.Driver;
import dev.chainstep.simulator.unit.Driver.CrashPoint;
import dev.chainstep.simulator.unit.Driver.Watcher;
import dev.chainstep.simulator.unit.MemoryStores;
import dev.chainstep.simulator.unit.Snapshot;
import dev.chainstep.sut.SutFailure;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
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
        process = new UnitProcess(settings);
        copy = settings.newMemoryStores();
    }

    @Override
    public void reset() {
        // The last folder goes only when the process has let go of it.
        try (Scratch unused = scratch) {
            scratch = Scratch.under(
                    Path.of(System.getenv().getOrDefault("TMPDIR", System.getProperty("java.io.tmpdir"))));
            process.load(fixture, scratch.folder());
        }
        copy.restore(process.dump());
        attempted = false;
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
        Driver driver = new Driver(
                (stores, count) -> new RemoteUnit(process, copy, stores, count, lastCommit), settings.phases);
        boolean crashed = driver.attempt(copy, shards, point, watcher);
        if (!losesMemory()) {
            process.ask(Map.of("crash", true), List.of(), reply -> true);
        }
        if (!crashed || !losesMemory()) {
            demandCopy("then");
        }
        return crashed;
    }

    private void demandCopy(String when) {
        Snapshot found = process.dump();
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
}
