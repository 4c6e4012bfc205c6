package dev.chainstep.simulator.internal.node;

import dev.chainstep.model.IdMap;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A mutable map from ids to rows, in ascending order. Most ids are small, and those index an array. */
public final class IdArray<V> {
    private static final int SMALL_IDS = 1024;
    private static final Object[] NONE = {};

    private @Nullable Object[] small = NONE;
    private IdMap<V> large = IdMap.empty();

    @SuppressWarnings("unchecked")
    public @Nullable V get(long id) {
        return id >= 0 && id < small.length ? (V) small[(int) id] : large.get(id);
    }

    /** Writes a row, or deletes it if the row is null. */
    public void put(long id, @Nullable V row) {
        if (id < 0 || id >= SMALL_IDS) {
            large = row == null ? large.remove(id) : large.put(id, row);
            return;
        } else if (id >= small.length) {
            small = Arrays.copyOf(small, Math.max(8, 2 * Integer.highestOneBit((int) id)));
        }
        small[(int) id] = row;
    }

    /** The lowest id that is at least this one, or -1. */
    public long firstIdFrom(long least) {
        for (long id = Math.max(0, least); id < small.length; id++) {
            if (small[(int) id] != null) {
                return id;
            }
        }
        return large.firstIdFrom(least);
    }

    public void forEach(IdMap.Visitor<V> visitor) {
        for (int id = 0; id < small.length; id++) {
            V row = get(id);
            if (row != null) {
                visitor.accept(id, row);
            }
        }
        large.forEachEntry(visitor);
    }
}
