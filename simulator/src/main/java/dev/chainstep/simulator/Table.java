package dev.chainstep.simulator;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A stored table of immutable rows. It survives a restart, and its journal can undo each write. */
public final class Table<K, V> {
    private final Map<K, V> rows = new HashMap<>();
    private final Journal journal;
    private final Consumer<K> onChange;

    public Table(Journal journal) {
        this(journal, key -> {});
    }

    /** Calls {@code onChange} after a row is written and after that write is undone. */
    public Table(Journal journal, Consumer<K> onChange) {
        this.journal = journal;
        this.onChange = onChange;
    }

    public @Nullable V get(K key) {
        return rows.get(key);
    }

    /** Writes a row, or deletes it if the row is null. */
    public void put(K key, @Nullable V row) {
        V old = store(key, row);
        journal.record(() -> store(key, old));
    }

    /** The rows, in no particular order. */
    public Map<K, V> rows() {
        return Collections.unmodifiableMap(rows);
    }

    @CanIgnoreReturnValue
    private @Nullable V store(K key, @Nullable V row) {
        V old = row == null ? rows.remove(key) : rows.put(key, row);
        onChange.accept(key);
        return old;
    }
}
