package dev.chainstep.simulator.unit;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.chainstep.sut.unit.Layout;
import java.util.List;

/** A unit's stores in memory, empty at first. */
public final class MemoryStores implements RewindableStores {
    private final ImmutableMap<String, MemoryStore> stores;

    public MemoryStores(Layout layout) {
        this(layout, STANDARD);
    }

    public MemoryStores(Layout layout, List<String> names) {
        stores = Maps.toMap(names, name -> new MemoryStore(layout));
    }

    @Override
    public MemoryStore named(String name) {
        return Snapshot.pick(stores, name);
    }

    @Override
    public MemoryStore state() {
        return named(STATE);
    }

    @Override
    public MemoryStore archive() {
        return named(ARCHIVE);
    }

    @Override
    public Snapshot snapshot() {
        return new Snapshot(ImmutableMap.copyOf(Maps.transformValues(stores, MemoryStore::contents)));
    }

    @Override
    public void restore(Snapshot earlier) {
        stores.forEach((name, store) -> store.restore(earlier.named(name)));
    }
}
