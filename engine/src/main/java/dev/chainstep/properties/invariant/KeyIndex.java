package dev.chainstep.properties.invariant;

import dev.chainstep.model.Key;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The history of each key of a trace. A step looks up a dozen keys, and a {@code HashMap} would dispatch on
 * {@code hashCode} and {@code equals} for each.
 */
final class KeyIndex {
    private static final int FIRST_BUCKETS = 512;

    /** In the order in which they appeared. */
    final List<KeyHistory> all = new ArrayList<>(FIRST_BUCKETS / 4);

    private @Nullable KeyHistory[] buckets = new KeyHistory[FIRST_BUCKETS];

    @Nullable
    KeyHistory get(Key key) {
        KeyHistory found = buckets[bucketOf(key)];
        while (found != null && !found.key.equals(key)) {
            found = found.nextInBucket;
        }
        return found;
    }

    KeyHistory add(Key key) {
        if (2 * all.size() > buckets.length) {
            buckets = new KeyHistory[4 * buckets.length];
            all.forEach(this::link);
        }
        KeyHistory history = new KeyHistory(key);
        all.add(history);
        link(history);
        return history;
    }

    private void link(KeyHistory history) {
        int bucket = bucketOf(history.key);
        history.nextInBucket = buckets[bucket];
        buckets[bucket] = history;
    }

    private int bucketOf(Key key) {
        return (key.hashCode() ^ key.hashCode() >>> 16) & (buckets.length - 1);
    }
}
