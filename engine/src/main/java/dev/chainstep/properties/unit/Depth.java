package dev.chainstep.properties.unit;

import com.google.common.collect.ImmutableList;
import dev.chainstep.sut.unit.Shard;
import java.util.List;

/**
 * How far crashes are explored on one fixture.
 *
 * @param crashCounts the shard counts at which every crash point is tried
 * @param allRestartsUpTo up to this count, a restart is tried with all eight others; above it, with one of them
 */
record Depth(List<Integer> crashCounts, int allRestartsUpTo) {
    private static final ImmutableList<Integer> SMALL = ImmutableList.of(1, 2, 4, 8, 16);

    /** For a fixture that was given, and for the largest generated one. */
    static Depth full(Settings settings) {
        return settings.isFast() ? of(settings, Shard.COUNTS, 16) : of(settings, SMALL, 4);
    }

    /** For each generated fixture. */
    static Depth quick(Settings settings) {
        return settings.isFast() ? of(settings, SMALL, 4) : of(settings, List.of(1, 4), 0);
    }

    private static Depth of(Settings settings, List<Integer> counts, int allRestartsUpTo) {
        return settings.exhaustive
                ? new Depth(settings.crashCounts.orElse(Shard.COUNTS), Shard.KEY_BYTES)
                : new Depth(settings.crashCounts.orElse(counts), allRestartsUpTo);
    }

    Depth only(int count) {
        return new Depth(crashCounts.contains(count) ? List.of(count) : List.of(), allRestartsUpTo);
    }
}
