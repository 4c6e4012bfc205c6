package dev.chainstep.engine.internal.report;

import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.Operation;
import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.report.Printable;

/** A step in a few words, as reports and the verbose log show it. */
public final class StepText {
    private StepText() {}

    public static String action(Operation operation) {
        return Operation.nameOf(operation);
    }

    public static String arguments(Operation operation, Narrator narrator) {
        return operation instanceof ClockOperation tick
                ? Printable.count(tick.elapsed(), narrator.timeUnit())
                : Printable.arguments(operation);
    }

    public static String of(Step step, Narrator narrator) {
        return Printable.line((action(step.operation()) + " " + arguments(step.operation(), narrator)).strip() + ": "
                + step.outcome());
    }

    /** Whether a trace has a clock, so that its slots are worth showing. */
    public static boolean hasTime(Branch branch) {
        return branch.history().stream().anyMatch(step -> step.operation() instanceof ClockOperation);
    }
}
