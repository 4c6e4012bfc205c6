package dev.chainstep.model.quorum.rules;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.chainstep.model.Id;
import dev.chainstep.model.quorum.Kick;
import dev.chainstep.model.quorum.OperatorId;
import dev.chainstep.model.quorum.QuorumConfig;
import dev.chainstep.model.quorum.QuorumOperation;
import dev.chainstep.model.quorum.QuorumOperation.AddStrategies;
import dev.chainstep.model.quorum.QuorumOperation.CreateQuorum;
import dev.chainstep.model.quorum.QuorumOperation.MembershipChange;
import dev.chainstep.model.quorum.QuorumOperation.RegisterWithChurn;
import dev.chainstep.model.quorum.QuorumOperation.ShareChange;
import dev.chainstep.model.quorum.QuorumOperation.UpdateOperators;
import dev.chainstep.model.quorum.QuorumOperation.UpdateOperatorsForQuorum;
import dev.chainstep.model.quorum.StrategyParams;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the operators and strategies that an operation names and the config lacks. */
final class ConfigBounds {
    private ConfigBounds() {}

    /** What is wrong with the first such id, or null. */
    static @Nullable String violation(QuorumConfig config, QuorumOperation operation) {
        for (Id id : mentions(operation)) {
            boolean isOperator = id instanceof OperatorId;
            int count = isOperator ? config.operators() : config.strategies();
            if (id.value() >= count) {
                return (isOperator ? "operator " : "strategy ") + id + " is outside the config, which has " + count
                        + ", numbered from 0";
            }
        }
        return null;
    }

    private static Iterable<? extends Id> mentions(QuorumOperation operation) {
        if (operation instanceof ShareChange change) {
            return List.of(change.operator(), change.strategy());
        } else if (operation instanceof RegisterWithChurn churn) {
            return Stream.concat(
                            Stream.of(churn.operator()),
                            churn.kick().stream().map(Kick::operator).filter(Objects::nonNull))
                    .toList();
        } else if (operation instanceof MembershipChange change) {
            return List.of(change.operator());
        } else if (operation instanceof UpdateOperators update) {
            return update.operators();
        } else if (operation instanceof UpdateOperatorsForQuorum update) {
            return Iterables.concat(update.operators());
        } else if (operation instanceof CreateQuorum create) {
            return Lists.transform(create.strategies(), StrategyParams::strategy);
        } else if (operation instanceof AddStrategies add) {
            return Lists.transform(add.strategies(), StrategyParams::strategy);
        }
        return List.of();
    }
}
