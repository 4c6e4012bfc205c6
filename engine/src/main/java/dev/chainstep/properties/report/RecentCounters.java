package dev.chainstep.properties.report;

import org.jspecify.annotations.Nullable;

/** Counters under the very objects for which they were last looked up. Most are constants, so few need comparing. */
final class RecentCounters {
    private static final int PLACES = 256;

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Recent(
            Object owner, @Nullable Object from, @Nullable Object to, long[] counter) {}

    private final @Nullable Recent[] places = new Recent[PLACES];

    /** Adds one, unless the counter is not at hand. */
    boolean count(int hash, Object owner, @Nullable Object from, @Nullable Object to) {
        Recent found = places[hash & (PLACES - 1)];
        if (found == null || found.owner != owner || found.from != from || found.to != to) {
            return false;
        }
        found.counter[0]++;
        return true;
    }

    void remember(int hash, Object owner, @Nullable Object from, @Nullable Object to, long[] counter) {
        places[hash & (PLACES - 1)] = new Recent(owner, from, to, counter);
    }
}
