package dev.chainstep.sut.unit;

import com.google.common.collect.ImmutableMap;
import dev.chainstep.model.Key;
import dev.chainstep.model.Value;

/** Says that the shards below {@code committed}, out of {@code total}, have landed. */
public record Cursor(int committed, int total) {
    /** The cursor that is stored under the key, or else a start from shard 0 at the configured count. */
    public static Cursor resume(Store store, Key key, int configuredShards) {
        Value stored = store.get(key);
        return stored == null ? new Cursor(0, configuredShards) : from(stored);
    }

    /** No shard is left, as for a complete unit. Only {@code finalizeUnit} is still called. */
    public static Cursor atEnd(int shards) {
        return new Cursor(shards, shards);
    }

    /** Reads {@code {"committed": 2, "total": 4}}. */
    public static Cursor from(Value stored) {
        return new Cursor(
                Math.toIntExact(stored.field("committed").asLong()),
                Math.toIntExact(stored.field("total").asLong()));
    }

    public Value toValue() {
        return Value.object(ImmutableMap.of("committed", Value.of(committed), "total", Value.of(total)));
    }

    @Override
    public String toString() {
        return committed + " of " + total;
    }
}
