package dev.chainstep.sut.unit;

import dev.chainstep.model.Key;
import dev.chainstep.model.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A key-value map with atomic commits. A key's namespace is its first segment. Scans go by key byte, global keys last,
 * and within one key byte in key order; they see the store as it was when they began.
 */
public interface Store {
    @Nullable
    Value get(Key key);

    /** Visits all keys of a namespace, sharded or not. */
    void scan(String namespace, BiConsumer<Key, Value> visitor);

    /** Visits the keys of a namespace whose key byte lies in the shard. */
    void scan(String namespace, Shard shard, BiConsumer<Key, Value> visitor);

    /** Writes all of the batch or, in a crash, none of it. */
    void commit(Batch batch);

    default @Nullable Value get(String key) {
        return get(Key.of(key));
    }

    default Map<Key, Value> read(String namespace) {
        Map<Key, Value> found = new LinkedHashMap<>();
        scan(namespace, found::put);
        return found;
    }

    default Map<Key, Value> read(String namespace, Shard shard) {
        Map<Key, Value> found = new LinkedHashMap<>();
        scan(namespace, shard, found::put);
        return found;
    }
}
