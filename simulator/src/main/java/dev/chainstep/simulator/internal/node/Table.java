package dev.chainstep.simulator.internal.node;

import dev.chainstep.model.IdMap;
import org.jspecify.annotations.Nullable;

/** A stored table of immutable rows, by id. It survives a restart, and its journal can undo each write. */
public final class Table<V> {
    /** Told after a row is written, and after that write is undone. Null is absence. */
    public interface Listener<V> {
        void changed(long id, @Nullable V old, @Nullable V row);
    }

    private final Journal journal;
    private final @Nullable Listener<V> onChange;
    private final IdArray<V> rows = new IdArray<>();

    public Table(Journal journal) {
        this.journal = journal;
        onChange = null;
    }

    public Table(Journal journal, Listener<V> onChange) {
        this.journal = journal;
        this.onChange = onChange;
    }

    public @Nullable V get(long id) {
        return rows.get(id);
    }

    /** Writes a row, or deletes it if the row is null. */
    public void put(long id, @Nullable V row) {
        V old = rows.get(id);
        store(id, old, row);
        journal.record(() -> store(id, row, old));
    }

    public boolean isEmpty() {
        return rows.firstIdFrom(0) < 0;
    }

    /** In ascending order of id. */
    public void forEach(IdMap.Visitor<V> visitor) {
        rows.forEach(visitor);
    }

    public long sum(IdMap.Term<V> term) {
        long[] sum = {0};
        forEach((id, row) -> sum[0] += term.of(id, row));
        return sum[0];
    }

    private void store(long id, @Nullable V old, @Nullable V row) {
        rows.put(id, row);
        if (onChange != null) {
            onChange.changed(id, old, row);
        }
    }
}
