package dev.chainstep.properties.unit;

import dev.chainstep.simulator.unit.Driver.CrashPoint;
import dev.chainstep.sut.unit.Shard;
import dev.chainstep.sut.unit.WorkUnit.Phases;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Draws histories that crash one attempt after another, from the first shard to the last. */
final class CrashSeries {
    private final List<String> phases;
    private final boolean afterCommits;
    private final Random random = new Random(0);

    CrashSeries(List<String> phases, boolean afterCommits) {
        this.phases = phases;
        this.afterCommits = afterCommits;
    }

    /** @param total the count that the unit runs when it is asked for {@code shards} */
    History draw(int shards, int total, boolean changing) {
        List<CrashPoint> points = new ArrayList<>(List.of(CrashPoint.after(Phases.INITIALIZE)));
        for (int shard = 0; shard < total; shard++) {
            points.add(CrashPoint.after(phases.get(random.nextInt(phases.size())), shard));
            // That may finish the next shard, whose phases are then out of reach.
            if (afterCommits && random.nextInt(3) == 0) {
                points.add(CrashPoint.afterCommit(1));
                shard++;
            }
        }
        points.add(CrashPoint.after(Phases.FINALIZE));
        History history = History.clean(shards);
        for (CrashPoint point : points) {
            // Until a shard has pinned the count, another one would move the later points.
            boolean change = changing && history.crashes().size() >= Math.min(3, points.size() - 1);
            history = history.then(point, change ? Shard.COUNTS.get(random.nextInt(Shard.COUNTS.size())) : shards);
        }
        return history;
    }
}
