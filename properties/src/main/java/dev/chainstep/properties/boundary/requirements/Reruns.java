package dev.chainstep.properties.boundary.requirements;

import dev.chainstep.model.Operation;
import dev.chainstep.model.boundary.BoundaryConfig;
import dev.chainstep.model.boundary.Limits;
import dev.chainstep.model.boundary.UnitRun;
import dev.chainstep.properties.invariant.SecondRun;
import dev.chainstep.properties.invariant.Step;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;

/**
 * How a unit is carried out must not show. Each property runs the trace again with one kind of unit run made plain,
 * and the others as they were, so that a difference has one cause.
 */
public final class Reruns {
    private static final int SAMPLE = 32;

    public static final SecondRun B5 = rerun(
            "B5",
            "All nine shard counts give the same state and archive.",
            "with 1 shard for each unit that had more and no crash, and 256 for each that had 1",
            (unit, shards) -> unit.crashes().isEmpty()
                    ? unit.with(Option.of(shards == 1 ? (long) Limits.MAX_SHARDS : 1L), List.of())
                    : unit);

    public static final SecondRun B3 = withoutCrashes(
            "B3",
            "A crash and a restart end in the state and archive of the clean run.",
            "without the crash in each unit that had one",
            (unit, shards) -> unit.crashes().size() == 1 && !changesCount(unit, shards));

    public static final SecondRun B4 = withoutCrashes(
            "B4",
            "Any series of crashes ends in the state and archive of the clean run.",
            "without the crashes in each unit that had several",
            (unit, shards) -> unit.crashes().size() > 1 && !changesCount(unit, shards));

    public static final SecondRun B6 = withoutCrashes(
            "B6",
            "Restarts with another shard count end in the state and archive of the clean run.",
            "without the crashes in each unit that restarted with another shard count",
            Reruns::changesCount);

    private Reruns() {}

    private static boolean changesCount(UnitRun unit, long shards) {
        return unit.crashes().stream().anyMatch(crash -> crash.shards().exists(count -> count != shards));
    }

    private static SecondRun withoutCrashes(
            String id, String statement, String how, BiPredicate<UnitRun, Long> chosen) {
        return rerun(
                id,
                statement,
                how,
                (unit, shards) -> chosen.test(unit, shards) ? unit.with(unit.shards(), List.of()) : unit);
    }

    /** The change is given each accepted unit, and the shard count that it starts with. */
    private static SecondRun rerun(String id, String statement, String how, BiFunction<UnitRun, Long, UnitRun> change) {
        return SecondRun.named(id, statement, (branch, variant) -> {
                    long configured = ((BoundaryConfig) branch.config()).shards();
                    List<Operation> again = new ArrayList<>();
                    int needed = 0;
                    for (Step step : branch.steps()) {
                        Operation operation = step.accepted() && step.operation() instanceof UnitRun unit
                                ? change.apply(unit, unit.shards().getOrElse(configured))
                                : step.operation();
                        again.add(operation);
                        needed = operation == step.operation() ? needed : again.size();
                    }
                    variant.describe(how);
                    for (int i = 0; i < needed; i++) {
                        variant.substitute(branch.steps().get(i), again.get(i));
                    }
                })
                .sampledEvery(SAMPLE);
    }
}
