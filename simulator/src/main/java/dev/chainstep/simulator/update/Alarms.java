package dev.chainstep.simulator.update;

import dev.chainstep.model.Key;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * In memory only: the slots at which a key needs another look. An alarm is never taken back, as a needless look is
 * harmless, and after a rollback the same slots come again.
 */
final class Alarms {
    private final TreeMap<Long, List<Key>> bySlot = new TreeMap<>();

    void set(long slot, Key key) {
        bySlot.computeIfAbsent(slot, none -> new ArrayList<>(4)).add(key);
    }

    /** The first slot after this one with an alarm, and its keys. */
    Map.@Nullable Entry<Long, List<Key>> after(long slot) {
        return bySlot.higherEntry(slot);
    }

    void forEachBetween(long exclusive, long inclusive, Consumer<Key> visitor) {
        bySlot.subMap(exclusive, false, inclusive, true).values().forEach(keys -> keys.forEach(visitor));
    }

    void clear() {
        bySlot.clear();
    }
}
