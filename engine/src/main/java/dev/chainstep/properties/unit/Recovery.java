package dev.chainstep.properties.unit;

import dev.chainstep.properties.unit.UnitFailure.Difference;
import dev.chainstep.simulator.unit.Crash;
import io.vavr.collection.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Judges whether a run with crashes ended as the clean run did, and reports it with as few crashes as it takes. */
final class Recovery {
    private final Settings settings;
    private final Runs runs;

    Recovery(Settings settings, Runs runs) {
        this.settings = settings;
        this.runs = runs;
    }

    /** @param note what to add to the description of the history */
    boolean held(UnitProperty property, History history, Runs.Ending ending, String note) {
        Finding finding = judge(property, history, ending, note);
        if (finding != null) {
            runs.report(withFewerCrashes(finding));
        }
        return finding == null;
    }

    private Finding withFewerCrashes(Finding finding) {
        Finding best = finding;
        for (int chunk = finding.history().crashes().size() / 2; chunk > 0; chunk /= 2) {
            for (int at = 0; at < best.history().crashes().size(); ) {
                Vector<Crash> crashes = best.history().crashes();
                History fewer =
                        new History(best.history().shards(), crashes.take(at).appendAll(crashes.drop(at + chunk)));
                Finding again = fewer.crashes().isEmpty() ? null : judge(best.property(), fewer);
                if (again != null && again.isLike(best)) {
                    best = again;
                } else {
                    at += chunk;
                }
            }
        }
        return best;
    }

    private @Nullable Finding judge(UnitProperty property, History history) {
        return judge(property, history, runs.run(history, null, Observer.NONE), "");
    }

    private @Nullable Finding judge(UnitProperty property, History history, Runs.Ending ending, String note) {
        if (ending.thrown() != null) {
            return Finding.thrown(property, history, ending.place(), ending.thrown());
        }
        List<Difference> differences = differences(history.shards(), ending);
        // A unit that depends on the count breaks B5, and need not break this too.
        if (differences.isEmpty()
                || history.counts()
                        .tail()
                        .exists(count -> differences(count, ending).isEmpty())) {
            return null;
        }
        return Finding.differing(property, history, history + note, "clean", "restarted", differences);
    }

    private List<Difference> differences(int shards, Runs.Ending ending) {
        return settings.mask.differences(runs.clean(shards).stores(), ending.stores());
    }
}
