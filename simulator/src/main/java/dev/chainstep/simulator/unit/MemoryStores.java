package dev.chainstep.simulator.unit;

import com.google.common.collect.ImmutableList;
import dev.chainstep.simulator.unit.Snapshot.Contents;
import dev.chainstep.sut.unit.Layout;
import dev.chainstep.sut.unit.Store;
import dev.chainstep.sut.unit.Stores;
import java.util.Arrays;
import java.util.List;

/** A unit's stores in memory, empty at first. */
public final class MemoryStores implements Stores {
    private final ImmutableList<String> names;
    private final MemoryStore[] stores;

    public MemoryStores(Layout layout) {
        this(layout, STANDARD);
    }

    public MemoryStores(Layout layout, List<String> names) {
        this.names = ImmutableList.copyOf(names);
        stores = new MemoryStore[names.size()];
        Arrays.setAll(stores, index -> new MemoryStore(layout));
    }

    @Override
    public Store named(String name) {
        return stores[Snapshot.indexOf(names, name)];
    }

    public Snapshot snapshot() {
        Contents[] contents = new Contents[stores.length];
        Arrays.setAll(contents, index -> stores[index].contents());
        return new Snapshot(names, contents);
    }

    /** Replaces all that the stores hold. */
    public void restore(Snapshot earlier) {
        for (int i = 0; i < stores.length; i++) {
            stores[i].restore(earlier.named(names.get(i)));
        }
    }
}
