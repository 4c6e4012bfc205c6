package dev.chainstep.properties.unit;

import dev.chainstep.engine.internal.shrink.Chunks;
import dev.chainstep.properties.unit.UnitFailure.Difference;
import dev.chainstep.simulator.unit.Driver.Crash;
import io.vavr.collection.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Judges whether a run with crashes ended as the clean run did, and reports it with as few crashes as it takes. */
final class Recovery {
    private final Settings settings;
    private final Runs runs;

    Recovery(Settings settings, Runs runs) {
        this.settings = settings;
        this.runs = runs;
    }

    boolean held(UnitProperty property, History history, Runs.Ending ending) {
        Violation violation = judge(property, history, ending);
        if (violation != null) {
            runs.report(withFewerCrashes(violation));
        }
        return violation == null;
    }

    private Violation withFewerCrashes(Violation violation) {
        int shards = violation.history().shards();
        List<Crash> kept = new ArrayList<>(violation.history().crashes().asJava());
        Chunks.remove(kept::size, 1, (from, to) -> {
            Vector<Crash> fewer = Vector.ofAll(kept).patch(from, Vector.empty(), to - from);
            boolean fails = !fewer.isEmpty()
                    && again(violation, new History(shards, fewer)).isPresent();
            if (fails) {
                kept.subList(from, to).clear();
            }
            return fails;
        });
        // Only a run from the start can say where a commit went.
        return again(violation, new History(shards, Vector.ofAll(kept))).orElse(violation);
    }

    /** The like of a violation, if this history shows it. */
    Optional<Violation> again(Violation wanted, History history) {
        return Optional.ofNullable(judge(wanted.property(), history, runs.run(history, null, Observer.NONE)))
                .filter(wanted::isLike);
    }

    private @Nullable Violation judge(UnitProperty property, History history, Runs.Ending ending) {
        if (ending.thrown() != null) {
            return Violation.thrown(property, history, ending.place(), ending.thrown());
        }
        List<Difference> differences = differences(history.shards(), ending);
        // A unit that depends on the count breaks B5, and need not break this too.
        if (differences.isEmpty()
                || history.counts()
                        .tail()
                        .exists(count -> differences(count, ending).isEmpty())) {
            return null;
        }
        String kind =
                differences.get(0).store() + " " + differences.get(0).key().segment(0);
        return new Violation(property, kind, history, history + ending.note(), "clean", "restarted", differences, null);
    }

    private List<Difference> differences(int shards, Runs.Ending ending) {
        return settings.mask.differences(runs.clean(shards).stores(), ending.stores());
    }
}
