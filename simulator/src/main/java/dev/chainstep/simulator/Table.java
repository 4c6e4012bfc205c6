package dev.chainstep.simulator;

import dev.chainstep.model.IdMap;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A stored table of immutable rows, by id. It survives a restart, and its journal can undo each write. */
public final class Table<V> {
    private final Journal journal;
    private final @Nullable LongConsumer onChange;
    private IdMap<V> rows;

    /** With its rows at genesis. */
    public Table(Journal journal, IdMap<V> rows) {
        this.journal = journal;
        this.rows = rows;
        onChange = null;
    }

    /** An empty one, which calls {@code onChange} after a row is written and after that write is undone. */
    public Table(Journal journal, LongConsumer onChange) {
        this.journal = journal;
        this.onChange = onChange;
        rows = IdMap.empty();
    }

    public @Nullable V get(long id) {
        return rows.get(id);
    }

    /** Writes a row, or deletes it if the row is null. */
    public void put(long id, @Nullable V row) {
        V old = rows.get(id);
        store(id, row);
        journal.record(() -> store(id, old));
    }

    /** The rows as they are now. */
    public IdMap<V> rows() {
        return rows;
    }

    private void store(long id, @Nullable V row) {
        rows = row == null ? rows.remove(id) : rows.put(id, row);
        if (onChange != null) {
            onChange.accept(id);
        }
    }
}
