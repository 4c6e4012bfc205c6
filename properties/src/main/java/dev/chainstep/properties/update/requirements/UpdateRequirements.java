package dev.chainstep.properties.update.requirements;

import dev.chainstep.properties.invariant.Requirement;
import dev.chainstep.properties.invariant.SecondRun;
import java.util.List;

/** The properties of the update system that need no model. */
public final class UpdateRequirements {
    private UpdateRequirements() {}

    /** U1 to U22 and C3, which one run can show. */
    public static List<Requirement> ofOneRun() {
        return List.of(
                StateReporting.U1,
                StateReporting.U2,
                Participation.U3,
                Participation.U4,
                Participation.U5,
                Verdicts.U6,
                Verdicts.U7,
                Verdicts.U8,
                Scheduling.U9,
                Participation.U10,
                Scheduling.U11,
                Succession.U12,
                Succession.U13,
                QueueOrder.U14,
                QueueOrder.U15,
                Verdicts.U16,
                Succession.U17,
                QueueOrder.U18,
                QueueOrder.U19,
                Participation.U20,
                Verdicts.U21,
                Auditability.U22,
                ForkSafety.C3);
    }

    /** U23 to U25, which compare two. */
    public static List<SecondRun> ofTwoRuns() {
        return List.of(SecondRuns.U23, SecondRuns.U24, SecondRuns.U25);
    }
}
