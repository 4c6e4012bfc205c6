package dev.chainstep.engine.internal.report;

import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.report.Printable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/**
 * What a system's {@link Narrator} and the chain say of a failing trace. A narrator reads what a faulty SUT reported,
 * and so may throw; that costs its words, never the report.
 */
final class Narration {
    private static final int EXPLAINED_CHANGES = 4;

    private final Narrator narrator;
    private final List<KeyPattern> lanes;
    private final Set<Key> differing;

    Narration(Narrator narrator, Set<Key> differing) {
        this.narrator = narrator;
        this.differing = differing;
        lanes = guarded(narrator::lanes);
    }

    boolean declaresLanes() {
        return !lanes.isEmpty();
    }

    boolean isLane(Key key) {
        return lanes.isEmpty() || lanes.stream().anyMatch(lane -> lane.matches(key));
    }

    /** The narrator's marks and the chain's rollbacks and restarts, by the time at which they end. */
    List<Narrator.Mark> marks(Branch branch) {
        List<Narrator.Mark> marks = new ArrayList<>(guarded(() -> narrator.marks(branch)));
        for (Step step : branch.history()) {
            if (step.operation() instanceof ChainOperation.Rollback rollback) {
                marks.add(Narrator.Mark.at(
                        step, null, "rollback", "it undoes " + Printable.count(rollback.steps(), "step")));
            } else if (step.operation() instanceof ChainOperation.Restart) {
                marks.add(Narrator.Mark.at(step, null, "restart", "the node comes back from what it had stored"));
            }
        }
        marks.sort(Comparator.comparingLong(Narrator.Mark::to));
        return marks;
    }

    /** Why the step did what it did, first for the keys that differ. */
    List<String> notes(Step step) {
        List<String> notes =
                new ArrayList<>(guarded(() -> narrator.tell(step).stream().toList()));
        step.transitions().stream()
                .filter(change -> differing.contains(change.key()) || isLane(change.key()))
                .sorted(Comparator.comparing(change -> !differing.contains(change.key())))
                .limit(EXPLAINED_CHANGES)
                .forEach(change -> {
                    String key = change.key().toString();
                    for (String line : guarded(() -> narrator.explain(change))) {
                        if (notes.stream().noneMatch(earlier -> earlier.contains(line))) {
                            notes.add(line.contains(key) ? line : key + ": " + line);
                        }
                    }
                });
        return notes.stream().flatMap(String::lines).toList();
    }

    static <T> List<T> guarded(Supplier<List<T>> words) {
        try {
            return words.get();
        } catch (RuntimeException | AssertionError e) {
            LoggerFactory.getLogger(Narration.class).debug("the narrator failed: {}", e.toString());
            return List.of();
        }
    }
}
