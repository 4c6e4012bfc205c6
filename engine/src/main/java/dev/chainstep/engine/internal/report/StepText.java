package dev.chainstep.engine.internal.report;

import com.google.common.collect.Lists;
import dev.chainstep.model.BlockOperation;
import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.Operation;
import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.report.Printable;
import java.util.List;

/** A step in a few words, as reports and the verbose log show it. */
public final class StepText {
    private StepText() {}

    public static String action(Operation operation) {
        return Operation.nameOf(operation);
    }

    public static String arguments(Operation operation, Narrator narrator) {
        if (operation instanceof BlockOperation) {
            List<String> inside = transactions(operation, narrator);
            return heading(operation, narrator) + (inside.isEmpty() ? "" : ": " + String.join("; ", inside));
        }
        return operation instanceof ClockOperation tick
                ? Printable.count(tick.elapsed(), narrator.timeUnit())
                : narrator.arguments(operation).orElseGet(() -> Printable.arguments(operation));
    }

    /** The arguments, without a block's {@link #transactions}. */
    static String heading(Operation operation, Narrator narrator) {
        if (operation instanceof BlockOperation.Delivery delivery) {
            return "block " + delivery.block().id() + " on " + delivery.block().parent();
        } else if (operation instanceof BlockOperation.RollBackward back) {
            return "to block " + back.to();
        } else if (operation instanceof BlockOperation.Announce announce) {
            return call(announce.transaction(), narrator);
        }
        return operation instanceof BlockOperation ? "no wait after the next step" : arguments(operation, narrator);
    }

    static List<String> transactions(Operation operation, Narrator narrator) {
        return operation instanceof BlockOperation.Delivery delivery
                ? Lists.transform(delivery.block().transactions(), transaction -> call(transaction, narrator))
                : List.of();
    }

    private static String call(Operation operation, Narrator narrator) {
        return (action(operation) + " " + arguments(operation, narrator)).strip();
    }

    public static String of(Step step, Narrator narrator) {
        return Printable.line(call(step.operation(), narrator) + ": " + step.outcome());
    }

    /** Whether a trace has a clock, so that its slots are worth showing. */
    public static boolean hasTime(Branch branch) {
        return branch.history().stream().anyMatch(step -> step.operation() instanceof ClockOperation);
    }
}
