package dev.chainstep.simulator.quorum;

import dev.chainstep.simulator.internal.node.Journal;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One stored value. It survives a restart, and the journal can undo each write. */
final class Slot<V extends @Nullable Object> {
    private final Journal journal;
    private final BiConsumer<V, V> onChange;
    private V value;

    /** {@code onChange} gets the old value and the new one, after each write and each undo. */
    Slot(Journal journal, V initial, BiConsumer<V, V> onChange) {
        this.journal = journal;
        this.onChange = onChange;
        value = initial;
    }

    V get() {
        return value;
    }

    void set(V changed) {
        V old = value;
        store(changed);
        journal.record(() -> store(old));
    }

    private void store(V changed) {
        V old = value;
        value = changed;
        onChange.accept(old, changed);
    }
}
