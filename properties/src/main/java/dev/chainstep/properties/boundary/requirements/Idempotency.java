package dev.chainstep.properties.boundary.requirements;

import dev.chainstep.model.Operation;
import dev.chainstep.model.Value;
import dev.chainstep.model.boundary.BoundaryKeys;
import dev.chainstep.model.boundary.EpochPhase;
import dev.chainstep.model.boundary.UnitRun;
import dev.chainstep.properties.invariant.Requirement;
import dev.chainstep.properties.invariant.Step;
import java.util.stream.Stream;

/** B2, as far as a client sees it. The harness for work units also looks at each commit. */
public final class Idempotency {
    public static final Requirement B2 = Requirement.named(
                    "B2", "A unit that is already complete changes nothing when it runs again.")
            .onAction(UnitRun.class, (unit, step, check) -> {
                if (wasComplete(unit, step)) {
                    check.that(
                            step.transitions().isEmpty(),
                            () -> Operation.nameOf(unit.getClass()) + " of epoch " + unit.epoch()
                                    + " was complete, yet running it again changed "
                                    + step.transitions().get(0).key() + ".");
                }
            });

    private Idempotency() {}

    private static boolean wasComplete(UnitRun unit, Step step) {
        Value epoch = step.before(BoundaryKeys.EPOCH);
        if (epoch == null || epoch.asLong() != unit.epoch()) {
            return epoch != null && epoch.asLong() > unit.epoch();
        }
        Value phase = step.before(BoundaryKeys.PHASE);
        return Stream.of(EpochPhase.values())
                .skip(unit.dueIn().ordinal() + 1L)
                .anyMatch(later -> Value.from(later).equals(phase));
    }
}
