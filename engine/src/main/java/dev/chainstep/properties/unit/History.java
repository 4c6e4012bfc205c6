package dev.chainstep.properties.unit;

import dev.chainstep.properties.report.Printable;
import dev.chainstep.simulator.unit.Driver.Crash;
import dev.chainstep.simulator.unit.Driver.CrashPoint;
import io.vavr.collection.Vector;

/** A way to run a unit from its fixture: the first shard count, then crashes and restarts until it finishes. */
record History(int shards, Vector<Crash> crashes) {
    private static final int CRASHES_SHOWN = 6;

    static History clean(int shards) {
        return new History(shards, Vector.empty());
    }

    History then(CrashPoint point, int restartShards) {
        return new History(shards, crashes.append(new Crash(point, restartShards)));
    }

    /** The count that the last attempt is configured with. */
    int lastShards() {
        return crashes.isEmpty() ? shards : crashes.last().restartShards();
    }

    Vector<Integer> counts() {
        return crashes.map(Crash::restartShards).prepend(shards).distinct();
    }

    /** The property that breaks if the unit does not get through it. */
    UnitProperty testing(Settings settings) {
        if (crashes.isEmpty()) {
            return shards > 1 && settings.wants(UnitProperty.B5) ? UnitProperty.B5 : UnitProperty.B1;
        }
        return counts().size() > 1 ? UnitProperty.B6 : crashes.size() > 1 ? UnitProperty.B4 : UnitProperty.B3;
    }

    static String shards(int count) {
        return Printable.count(count, "shard");
    }

    @Override
    public String toString() {
        if (crashes.isEmpty()) {
            return "a clean run at " + shards(shards);
        }
        StringBuilder text = new StringBuilder("at " + shards(shards));
        int configured = shards;
        for (Crash crash : crashes.take(CRASHES_SHOWN)) {
            text.append(", crash ").append(crash.point()).append(", restart");
            if (crash.restartShards() != configured) {
                configured = crash.restartShards();
                text.append(" with ").append(shards(configured));
            }
        }
        int more = crashes.size() - CRASHES_SHOWN;
        return more > 0 ? text + ", and " + more + " more crashes" : text.toString();
    }
}
