package dev.chainstep.simulator.update;

import dev.chainstep.model.Key;
import dev.chainstep.simulator.internal.node.IdArray;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * In memory only: the slots at which a key needs another look. An alarm is never taken back, as a needless look is
 * harmless, and after a rollback the same slots come again.
 */
final class Alarms {
    private final long startSlot;

    /** By slots since the start. */
    private IdArray<List<Key>> keys = new IdArray<>();

    Alarms(long startSlot) {
        this.startSlot = startSlot;
    }

    void set(long slot, Key key) {
        List<Key> due = keys.get(slot - startSlot);
        if (due == null) {
            due = new ArrayList<>(4);
            keys.put(slot - startSlot, due);
        }
        due.add(key);
    }

    /** The first slot after this one with an alarm, or {@link Long#MAX_VALUE}. */
    long after(long slot) {
        long found = keys.firstIdFrom(slot - startSlot + 1);
        return found < 0 ? Long.MAX_VALUE : startSlot + found;
    }

    List<Key> at(long slot) {
        return Objects.requireNonNullElse(keys.get(slot - startSlot), List.of());
    }

    void forEachBetween(long exclusive, long inclusive, Consumer<Key> visitor) {
        for (long slot = after(exclusive); slot <= inclusive; slot = after(slot)) {
            at(slot).forEach(visitor);
        }
    }

    void clear() {
        keys = new IdArray<>();
    }
}
