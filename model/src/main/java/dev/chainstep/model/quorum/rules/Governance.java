package dev.chainstep.model.quorum.rules;

import com.google.common.collect.Iterables;
import dev.chainstep.model.quorum.Protocol;
import dev.chainstep.model.quorum.QuorumId;
import dev.chainstep.model.quorum.QuorumOperation.AddStrategies;
import dev.chainstep.model.quorum.QuorumOperation.CreateQuorum;
import dev.chainstep.model.quorum.QuorumOperation.ModifyStrategies;
import dev.chainstep.model.quorum.QuorumOperation.Reconfiguration;
import dev.chainstep.model.quorum.QuorumOperation.RemoveStrategies;
import dev.chainstep.model.quorum.QuorumOperation.SetMinimumStake;
import dev.chainstep.model.quorum.QuorumOperation.SetOperatorSetParams;
import dev.chainstep.model.quorum.Rejections;
import dev.chainstep.model.quorum.StrategyParams;
import java.util.ArrayList;
import java.util.List;

/** What the owner and the pausers do. None of it removes a member or changes a stake. */
final class Governance {
    private Governance() {}

    static Attempt createQuorum(QuorumState state, CreateQuorum create) {
        QuorumId id = new QuorumId(state.quorumCount());
        Quorum.Limits limits = new Quorum.Limits(
                create.maxOperators(),
                create.kickBipsOfOperatorStake(),
                create.kickBipsOfTotalStake(),
                create.minimumStake());
        return Attempt.from(state)
                .rejectIf(state.quorumCount() == Protocol.MAX_QUORUMS, Rejections.TOO_MANY_QUORUMS)
                .change(current -> current.with(id, new Quorum(limits, Weighing.NOTHING, Roster.EMPTY, 0)))
                .then(current -> append(current, id, create.strategies()));
    }

    static Attempt reconfigure(QuorumState state, Reconfiguration change) {
        QuorumId id = change.quorum();
        if (!state.exists(id)) {
            return Attempt.rejected(state, Rejections.UNKNOWN_QUORUM);
        }
        Quorum.Limits old = state.quorum(id).limits();
        if (change instanceof SetOperatorSetParams set) {
            return setLimits(
                    state,
                    id,
                    new Quorum.Limits(
                            set.maxOperators(),
                            set.kickBipsOfOperatorStake(),
                            set.kickBipsOfTotalStake(),
                            old.minimumStake()));
        } else if (change instanceof SetMinimumStake set) {
            return setLimits(
                    state,
                    id,
                    new Quorum.Limits(
                            old.maxOperators(),
                            old.kickBipsOfOperatorStake(),
                            old.kickBipsOfTotalStake(),
                            set.minimumStake()));
        } else if (change instanceof AddStrategies add) {
            return append(state, id, add.strategies());
        } else if (change instanceof RemoveStrategies remove) {
            return removeStrategies(state, id, remove.indices());
        }
        return modifyStrategies(state, id, (ModifyStrategies) change);
    }

    static Attempt pause(QuorumState state, int flags) {
        return Attempt.from(state.withPaused(flags))
                .rejectIf((state.paused() & ~flags) != 0, Rejections.BAD_PAUSE_CHANGE);
    }

    static Attempt unpause(QuorumState state, int flags) {
        return Attempt.from(state.withPaused(flags))
                .rejectIf((flags & ~state.paused()) != 0, Rejections.BAD_PAUSE_CHANGE);
    }

    private static Attempt append(QuorumState state, QuorumId id, List<StrategyParams> entries) {
        List<StrategyParams> list = new ArrayList<>(state.quorum(id).weighing().strategies());
        if (entries.isEmpty()) {
            return Attempt.rejected(state, Rejections.NO_STRATEGIES);
        } else if (list.size() + entries.size() > Protocol.MAX_STRATEGIES_PER_QUORUM) {
            return Attempt.rejected(state, Rejections.TOO_MANY_STRATEGIES);
        }
        for (StrategyParams entry : entries) {
            if (Iterables.any(list, listed -> listed.strategy().equals(entry.strategy()))) {
                return Attempt.rejected(state, Rejections.DUPLICATE_STRATEGY);
            } else if (entry.multiplier().signum() == 0) {
                return Attempt.rejected(state, Rejections.ZERO_MULTIPLIER);
            }
            list.add(entry);
        }
        return setStrategies(state, id, list);
    }

    private static Attempt removeStrategies(QuorumState state, QuorumId id, List<Long> indices) {
        List<StrategyParams> list = state.quorum(id).weighing().strategies();
        if (indices.isEmpty()) {
            return Attempt.rejected(state, Rejections.NO_STRATEGIES);
        }
        for (long index : indices) {
            if (index >= list.size()) {
                return Attempt.rejected(state, Rejections.BAD_INDEX);
            }
            list = Roster.lastMovedTo((int) index, list);
        }
        return setStrategies(state, id, list);
    }

    private static Attempt modifyStrategies(QuorumState state, QuorumId id, ModifyStrategies modify) {
        List<StrategyParams> list = new ArrayList<>(state.quorum(id).weighing().strategies());
        if (modify.indices().isEmpty()) {
            return Attempt.rejected(state, Rejections.NO_STRATEGIES);
        } else if (modify.indices().size() != modify.multipliers().size()) {
            return Attempt.rejected(state, Rejections.LENGTH_MISMATCH);
        }
        for (int i = 0; i < modify.indices().size(); i++) {
            long index = modify.indices().get(i);
            if (index >= list.size()) {
                return Attempt.rejected(state, Rejections.BAD_INDEX);
            }
            list.set(
                    (int) index,
                    new StrategyParams(
                            list.get((int) index).strategy(),
                            modify.multipliers().get(i)));
        }
        return setStrategies(state, id, list);
    }

    private static Attempt setLimits(QuorumState state, QuorumId id, Quorum.Limits limits) {
        return Attempt.from(state.with(id, state.quorum(id).with(limits)));
    }

    private static Attempt setStrategies(QuorumState state, QuorumId id, List<StrategyParams> strategies) {
        return Attempt.from(state.with(
                id, state.quorum(id).with(Weighing.of(strategies, state.books().operators()))));
    }
}
