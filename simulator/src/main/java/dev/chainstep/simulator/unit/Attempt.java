package dev.chainstep.simulator.unit;

import dev.chainstep.model.Key;
import dev.chainstep.model.Value;
import dev.chainstep.simulator.unit.Driver.CrashPoint;
import dev.chainstep.simulator.unit.Driver.Watcher;
import dev.chainstep.sut.unit.Batch;
import dev.chainstep.sut.unit.Shard;
import dev.chainstep.sut.unit.Store;
import dev.chainstep.sut.unit.Stores;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The stores as one unit sees them. They count its commits, and take no more once it has crashed. */
final class Attempt implements Stores {
    /** Unwinds a unit that has crashed. An Error, so that the unit's own handlers let it through. */
    static final class Crashed extends Error {
        private static final long serialVersionUID = 1L;

        private Crashed() {
            super("simulated crash", null, false, false);
        }
    }

    private final Stores stores;
    private final @Nullable CrashPoint point;
    private final Watcher watcher;
    private int commits;
    private boolean crashed;

    Attempt(Stores stores, @Nullable CrashPoint point, Watcher watcher) {
        this.stores = stores;
        this.point = point;
        this.watcher = watcher;
    }

    boolean hasCrashed() {
        return crashed;
    }

    void begin(String phase, @Nullable Shard shard) {
        watcher.beforePhase(phase, shard);
    }

    void end(String phase, @Nullable Shard shard) {
        crashIf(false);
        watcher.afterPhase(phase, shard);
        crashIf(point instanceof CrashPoint.AfterPhase after
                && after.shard() == (shard == null ? CrashPoint.NO_SHARD : shard.index())
                && after.phase().equals(phase));
    }

    private void crashIf(boolean reached) {
        crashed |= reached;
        if (crashed) {
            throw new Crashed();
        }
    }

    @Override
    public Store named(String name) {
        Store store = stores.named(name);
        return new Store() {
            @Override
            public @Nullable Value get(Key key) {
                return store.get(key);
            }

            @Override
            public void scan(String namespace, BiConsumer<Key, Value> visitor) {
                store.scan(namespace, visitor);
            }

            @Override
            public void scan(String namespace, Shard shard, BiConsumer<Key, Value> visitor) {
                store.scan(namespace, shard, visitor);
            }

            @Override
            public void commit(Batch batch) {
                crashIf(false);
                store.commit(batch);
                commits++;
                watcher.committed(name, batch.deltas());
                crashIf(point instanceof CrashPoint.AfterCommit after && after.commit() == commits);
            }
        };
    }
}
