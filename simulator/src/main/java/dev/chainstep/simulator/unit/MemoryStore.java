package dev.chainstep.simulator.unit;

import dev.chainstep.model.Key;
import dev.chainstep.model.Value;
import dev.chainstep.simulator.unit.Snapshot.Contents;
import dev.chainstep.sut.unit.Batch;
import dev.chainstep.sut.unit.Layout;
import dev.chainstep.sut.unit.Shard;
import dev.chainstep.sut.unit.Store;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A store in memory, which can go back to any earlier contents at no cost. */
final class MemoryStore implements Store {
    private final Map<String, Key> namespaces = new HashMap<>();
    private Contents contents;

    MemoryStore(Layout layout) {
        contents = Contents.empty(layout);
    }

    Contents contents() {
        return contents;
    }

    void restore(Contents earlier) {
        contents = earlier;
    }

    @Override
    public @Nullable Value get(Key key) {
        return contents.get(key);
    }

    @Override
    public void scan(String namespace, BiConsumer<Key, Value> visitor) {
        contents.scan(keyOf(namespace), visitor);
    }

    @Override
    public void scan(String namespace, Shard shard, BiConsumer<Key, Value> visitor) {
        contents.scan(keyOf(namespace), shard, visitor);
    }

    @Override
    public void commit(Batch batch) {
        contents = contents.with(batch.deltas());
    }

    private Key keyOf(String namespace) {
        return namespaces.computeIfAbsent(namespace, name -> Key.of(Layout.checkNamespace(name)));
    }
}
