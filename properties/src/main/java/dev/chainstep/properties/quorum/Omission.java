package dev.chainstep.properties.quorum;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.chainstep.model.Id;
import dev.chainstep.model.Operation;
import dev.chainstep.model.internal.Records;
import dev.chainstep.model.quorum.Kick;
import dev.chainstep.model.quorum.OperatorId;
import dev.chainstep.model.quorum.QuorumId;
import dev.chainstep.model.quorum.QuorumOperation.CreateQuorum;
import dev.chainstep.model.quorum.QuorumOperation.MembershipChange;
import dev.chainstep.model.quorum.QuorumOperation.Reconfiguration;
import dev.chainstep.model.quorum.QuorumOperation.RegisterWithChurn;
import dev.chainstep.model.quorum.QuorumOperation.ShareChange;
import dev.chainstep.model.quorum.QuorumOperation.UpdateOperators;
import dev.chainstep.model.quorum.QuorumOperation.UpdateOperatorsForQuorum;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The numbers from {@code from} up to {@code to}, taken out of a trace as operators or as quorums. */
record Omission(int from, int to) {
    /** Runs of the numbers below a bound: halves first, single ones last. */
    static List<Omission> runsBelow(int bound) {
        List<Omission> runs = new ArrayList<>();
        for (int length = Integer.highestOneBit(Math.max(1, bound - 1)); length > 0; length /= 2) {
            for (int from = 0; from < bound; from += length) {
                runs.add(new Omission(from, Math.min(bound, from + length)));
            }
        }
        return runs;
    }

    /** The trace without these operators, which also vanish from the lists of updates. */
    List<Operation> ofOperators(List<Operation> operations) {
        UnaryOperator<List<OperatorId>> remaining =
                list -> list.stream().filter(this::spares).toList();
        List<Operation> kept = new ArrayList<>();
        for (Operation operation : operations) {
            if (operation instanceof UpdateOperators update) {
                kept.add(new UpdateOperators(remaining.apply(update.operators())));
            } else if (operation instanceof UpdateOperatorsForQuorum sweep) {
                kept.add(new UpdateOperatorsForQuorum(
                        sweep.quorums(), Lists.transform(sweep.operators(), remaining::apply)));
            } else if (!(operation instanceof ShareChange shares && !spares(shares.operator()))
                    && !(operation instanceof MembershipChange move && !spares(move.operator()))) {
                kept.add(operation);
            }
        }
        return kept;
    }

    /** The trace without these quorums, with the later ones renumbered. Every creation is taken to be accepted. */
    List<Operation> ofQuorums(List<Operation> operations) {
        List<Operation> kept = new ArrayList<>();
        int created = 0;
        for (Operation operation : operations) {
            if (operation instanceof CreateQuorum) {
                if (spares(created++)) {
                    kept.add(operation);
                }
            } else if (operation instanceof Reconfiguration change) {
                if (spares(change.quorum())) {
                    kept.add(with(change, "quorum", renumbered(change.quorum())));
                }
            } else if (operation instanceof UpdateOperatorsForQuorum sweep) {
                kept.add(new UpdateOperatorsForQuorum(
                        renumbered(sweep.quorums()), beside(sweep.quorums(), sweep.operators())));
            } else if (operation instanceof RegisterWithChurn churn) {
                List<Kick> kicks = Lists.transform(
                        beside(churn.quorums(), churn.kick()),
                        kick -> new Kick(renumbered(kick.quorum()), kick.operator()));
                kept.add(with(with(churn, "kick", kicks), "quorums", renumbered(churn.quorums())));
            } else {
                kept.add(
                        operation instanceof MembershipChange move
                                ? with(move, "quorums", renumbered(move.quorums()))
                                : operation);
            }
        }
        return kept;
    }

    /** The same operation with another value for one argument. */
    static Operation with(Operation operation, String argument, Object value) {
        Records type = Records.of(operation.getClass());
        @Nullable Object[] values = type.valuesOf(operation);
        values[
                Iterables.indexOf(
                        type.components(), component -> component.name().equals(argument))] = value;
        return (Operation) type.create(values);
    }

    private boolean spares(Id id) {
        return spares(id.value());
    }

    private boolean spares(long number) {
        return number < from || number >= to;
    }

    private QuorumId renumbered(QuorumId quorum) {
        return quorum.value() >= to ? new QuorumId(quorum.value() - (to - from)) : quorum;
    }

    private List<QuorumId> renumbered(List<QuorumId> quorums) {
        return quorums.stream().filter(this::spares).map(this::renumbered).toList();
    }

    /** The items that stand beside the quorums that stay. */
    private <T> List<T> beside(List<QuorumId> quorums, List<T> items) {
        return IntStream.range(0, items.size())
                .filter(i -> i >= quorums.size() || spares(quorums.get(i)))
                .mapToObj(items::get)
                .toList();
    }
}
