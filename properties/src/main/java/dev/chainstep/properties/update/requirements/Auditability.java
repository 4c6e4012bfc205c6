package dev.chainstep.properties.update.requirements;

import dev.chainstep.model.Operation;
import dev.chainstep.model.update.UpdateKeys;
import dev.chainstep.model.update.UpdateOperation.Tick;
import dev.chainstep.properties.invariant.Check;
import dev.chainstep.properties.invariant.Requirement;
import dev.chainstep.properties.invariant.Transition;
import io.vavr.collection.Vector;

/** U22: history is kept. Keys that an amended system adds are its own affair. */
final class Auditability {
    static final Requirement U22 = Vector.of(
                    UpdateKeys.SIP_COMMIT,
                    UpdateKeys.IMPL_COMMIT,
                    UpdateKeys.SIP,
                    UpdateKeys.IMPL,
                    UpdateKeys.SLOT.pattern(),
                    UpdateKeys.PROTOCOL.pattern(),
                    UpdateKeys.VERSION.pattern(),
                    UpdateKeys.SAFETY_LAG_END.pattern())
            .foldLeft(
                    Requirement.named(
                            "U22",
                            "History is kept: no key but safetyLagEnd ever disappears, and an action other than tick changes at most its own commit or proposal key."),
                    (requirement, keys) -> requirement.onTransition(keys, Auditability::keepsHistory));

    private Auditability() {}

    private static void keepsHistory(Transition change, Check check) {
        Operation operation = change.step().operation();
        if (change.to() == null && !change.key().equals(UpdateKeys.SAFETY_LAG_END)) {
            check.fail(change.key() + " disappeared.");
        } else {
            check.that(
                    operation instanceof Tick || change.key().equals(StateReporting.ownKey(operation)),
                    () -> Operation.nameOf(operation.getClass()) + " changed " + change + ".");
        }
    }
}
