package dev.chainstep.benchmarks;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The baseline's searches for one fault.
 *
 * @param median the search of median CPU time
 * @param shrunk the first search that found it, which alone is shrunk; null if none did
 */
record BaselineHunt(PropertyRun median, @Nullable PropertyRun shrunk) {
    static final double FIND_CAP_SECONDS = 1.5;
    static final double SHRINK_CAP_SECONDS = 2;
    private static final int SEEDS = 3;

    static BaselineHunt of(Subject<?, ?> subject, String fault, Effort effort) {
        List<PropertyRun> runs = new ArrayList<>();
        PropertyRun shrunk = null;
        for (int seed = 1; seed <= effort.count(SEEDS); seed++) {
            PropertyRun run = PropertyRun.of(
                    () -> subject.baseline(fault),
                    seed,
                    effort.seconds(FIND_CAP_SECONDS),
                    effort.seconds(shrunk == null ? SHRINK_CAP_SECONDS : 0));
            shrunk = shrunk == null && run.failure != null ? run : shrunk;
            runs.add(run);
        }
        runs.sort(Comparator.comparingDouble(run -> run.findSeconds));
        return new BaselineHunt(runs.get(runs.size() / 2), shrunk);
    }

    boolean findingWasCut() {
        return median.failure == null;
    }

    boolean shrinkingWasCut() {
        return shrunk != null && shrunk.shrinkingWasCut;
    }

    double shrinkSeconds() {
        return shrunk == null ? Double.NaN : shrunk.shrinkSeconds;
    }
}
