package dev.chainstep.simulator.quorum;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A stored value with one record for each block in which it was written. */
final class History<V> {
    private record Entry<V>(long block, V value) {}

    private final Chain chain;
    private final LongConsumer onChange;
    private final List<Entry<V>> entries = new ArrayList<>(2);

    /** {@code onChange} gets the first block whose queries a write, or its undoing, can affect. */
    History(Chain chain, LongConsumer onChange) {
        this.chain = chain;
        this.onChange = onChange;
    }

    boolean isEmpty() {
        return entries.isEmpty();
    }

    V latest() {
        return last().value;
    }

    V latestOr(V unwritten) {
        return isEmpty() ? unwritten : latest();
    }

    boolean lastWrittenIn(long block) {
        return !isEmpty() && last().block == block;
    }

    /** The value at the end of a block; null before the first record. */
    @Nullable
    V at(long block) {
        int index = indexAt(block);
        return index < 0 ? null : entries.get(index).value;
    }

    /** The position of the record that holds at the end of a block; -1 before the first. */
    int indexAt(long block) {
        int low = 0;
        int high = entries.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (entries.get(middle).block <= block) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low - 1;
    }

    void write(V value) {
        if (lastWrittenIn(chain.block())) {
            overwriteLast(value);
            return;
        }
        // A first record also decides what a search for any earlier block comes upon.
        long affected = isEmpty() ? 0 : chain.block();
        entries.add(new Entry<>(chain.block(), value));
        onChange.accept(affected);
        chain.journal().record(() -> {
            entries.remove(entries.size() - 1);
            onChange.accept(affected);
        });
    }

    void overwriteLast(V value) {
        Entry<V> old = last();
        replaceLast(new Entry<>(old.block, value));
        chain.journal().record(() -> replaceLast(old));
    }

    private void replaceLast(Entry<V> entry) {
        entries.set(entries.size() - 1, entry);
        onChange.accept(entry.block);
    }

    private Entry<V> last() {
        return entries.get(entries.size() - 1);
    }
}
