package dev.chainstep.properties.unit;

import java.util.EnumSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What was checked, over all fixtures. */
final class Tally {
    int fixtures;
    int idleFixtures;
    long crashPoints;
    long changedRestarts;
    boolean sawShardedKey;
    boolean sawCommits = true;
    boolean lostMemory = true;

    /** Whether every store contents that any series of crashes can leave was restarted from. */
    boolean closed = true;

    /** The count above which only the largest generated fixture was crashed, or 0. */
    int deeperOnLargest;

    boolean everyRestartCount = true;

    @Nullable
    String ignoredCount;

    final Set<Integer> crashCounts = new TreeSet<>();

    /** The properties that were judged on the last fixture on which the unit wrote anything. */
    final Set<UnitProperty> judged = EnumSet.noneOf(UnitProperty.class);
}
