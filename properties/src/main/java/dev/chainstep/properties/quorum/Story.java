package dev.chainstep.properties.quorum;

import dev.chainstep.model.Operation;
import dev.chainstep.model.quorum.QuorumId;
import dev.chainstep.model.quorum.QuorumKeys;
import dev.chainstep.model.quorum.QuorumOperation.CreateQuorum;
import dev.chainstep.model.quorum.QuorumOperation.Departure;
import dev.chainstep.model.quorum.QuorumOperation.Deposit;
import dev.chainstep.model.quorum.QuorumOperation.Eject;
import dev.chainstep.model.quorum.QuorumOperation.Pause;
import dev.chainstep.model.quorum.QuorumOperation.Reconfiguration;
import dev.chainstep.model.quorum.QuorumOperation.Register;
import dev.chainstep.model.quorum.QuorumOperation.RegisterWithChurn;
import dev.chainstep.model.quorum.QuorumOperation.SetMinimumStake;
import dev.chainstep.model.quorum.QuorumOperation.SetOperatorSetParams;
import dev.chainstep.model.quorum.QuorumOperation.ShareChange;
import dev.chainstep.model.quorum.QuorumOperation.Unpause;
import dev.chainstep.model.quorum.QuorumOperation.UpdateOperators;
import dev.chainstep.model.quorum.QuorumOperation.UpdateOperatorsForQuorum;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.invariant.Transition;
import dev.chainstep.properties.quorum.requirements.Displacement;
import dev.chainstep.properties.quorum.requirements.Snapshot;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Tells a step as a sentence: who did what, with which quorums and targets. */
final class Story {
    private Story() {}

    static Optional<String> of(Step step) {
        return deed(step)
                .map(deed -> step.accepted() ? deed + "." : deed + ", but is refused: " + step.outcome() + ".");
    }

    private static Optional<String> deed(Step step) {
        Operation operation = step.operation();
        if (operation instanceof ShareChange change) {
            return Optional.of(
                    "Operator " + change.operator() + (change instanceof Deposit ? " deposits " : " withdraws ")
                            + change.shares() + " shares of strategy " + change.strategy());
        } else if (operation instanceof RegisterWithChurn churn) {
            return Optional.of(
                    "Operator " + churn.operator() + " churns into " + quorums(churn.quorums()) + targets(churn, step));
        } else if (operation instanceof Register register) {
            return Optional.of("Operator " + register.operator() + " joins " + quorums(register.quorums()));
        } else if (operation instanceof Departure departure) {
            return Optional.of((departure instanceof Eject
                            ? "The ejector removes operator " + departure.operator() + " from "
                            : "Operator " + departure.operator() + " leaves ")
                    + quorums(departure.quorums()));
        } else if (operation instanceof UpdateOperators update) {
            return Optional.of(
                    "Someone updates the stakes of " + several("operator", update.operators()) + dropouts(step));
        } else if (operation instanceof UpdateOperatorsForQuorum sweep) {
            return Optional.of("Someone sweeps " + quorums(sweep.quorums()) + dropouts(step));
        } else if (operation instanceof CreateQuorum create) {
            return Optional.of(
                    "The owner creates quorum " + Snapshot.before(step).quorumCount() + " for up to "
                            + create.maxOperators() + " members with a stake of " + create.minimumStake() + " or more");
        } else if (operation instanceof Reconfiguration change) {
            String what = change instanceof SetOperatorSetParams
                    ? "member limit and kick thresholds"
                    : change instanceof SetMinimumStake ? "minimum stake" : "strategies";
            return Optional.of("The owner changes the " + what + " of quorum " + change.quorum());
        } else if (operation instanceof Pause pause) {
            return Optional.of("A pauser stops " + paused(pause.flags()));
        } else if (operation instanceof Unpause unpause) {
            return Optional.of("The unpauser leaves " + paused(unpause.flags()) + " stopped");
        }
        return Optional.empty();
    }

    /** What these flags stop. */
    static String paused(long flags) {
        StringJoiner stopped = new StringJoiner(" and ").setEmptyValue("nothing");
        List<String> gates = List.of("registration", "deregistration", "updates");
        IntStream.range(0, gates.size())
                .filter(bit -> (flags >> bit & 1) != 0)
                .forEach(bit -> stopped.add(gates.get(bit)));
        return stopped.toString();
    }

    private static String targets(RegisterWithChurn churn, Step step) {
        StringJoiner targets = new StringJoiner(", ", " in place of ", "").setEmptyValue("");
        Displacement.allOf(churn, Snapshot.before(step))
                .forEach(each -> targets.add("operator " + each.target() + " in quorum " + each.quorum()));
        return targets.toString();
    }

    private static String dropouts(Step step) {
        StringJoiner dropouts = new StringJoiner("; ", "; ", "").setEmptyValue("");
        for (Transition held : step.transitions(QuorumKeys.QUORUMS)) {
            long operator = held.key().id(0);
            BitSet lost = Snapshot.before(step).quorums(operator);
            lost.andNot(Snapshot.after(step).quorums(operator));
            dropouts.add("operator " + operator + " drops out of "
                    + several("quorum", lost.stream().boxed().toList()));
        }
        return dropouts.toString();
    }

    private static String quorums(List<QuorumId> quorums) {
        return several("quorum", quorums);
    }

    private static String several(String kind, List<?> numbers) {
        return numbers.isEmpty()
                ? "no " + kind
                : kind
                        + (numbers.size() == 1 ? " " : "s ")
                        + com.google.common.base.Joiner.on(", ").join(numbers);
    }
}
