package dev.chainstep.properties.quorum.actions;

import dev.chainstep.model.IdMap;
import dev.chainstep.model.Operation;
import dev.chainstep.model.quorum.Protocol;
import dev.chainstep.model.quorum.QuorumId;
import dev.chainstep.model.quorum.QuorumOperation.AddStrategies;
import dev.chainstep.model.quorum.StrategyId;
import dev.chainstep.model.quorum.StrategyParams;
import dev.chainstep.model.quorum.rules.QuorumState;
import dev.chainstep.properties.Draw;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Adds a few strategies to a quorum, or as many as take it to its limit or one beyond. */
final class ExtendStrategies extends QuorumAction {
    @Override
    Operation generate(QuorumState state, Draw draw, Choices choose) {
        QuorumId id = choose.quorum();
        return new AddStrategies(
                choose.naming(id), entries(choose, state.quorum(id).weighing().multipliers()), choose.authorized());
    }

    /** Entries to append to a list that has these strategies. */
    static List<StrategyParams> entries(Choices choose, IdMap<BigInteger> listed) {
        Draw draw = choose.draw;
        int room = Protocol.MAX_STRATEGIES_PER_QUORUM - listed.size();
        int wanted = draw.oneIn(6) ? room + draw.below(2) : draw.between(1, 2);
        int strategies = choose.state.config().strategies();
        int first = draw.below(strategies);
        List<StrategyParams> entries = new ArrayList<>();
        for (int i = 0; i < strategies && entries.size() < wanted; i++) {
            int strategy = (first + i) % strategies;
            if (!listed.contains(strategy)) {
                entries.add(new StrategyParams(
                        new StrategyId(strategy), choose.numbers().multiplier(draw)));
            }
        }
        while (choose.slips()) {
            BigInteger multiplier = draw.oneIn(2) ? BigInteger.ZERO : Protocol.UNIT_MULTIPLIER;
            entries.add(draw.below(entries.size() + 1), new StrategyParams(choose.anyStrategy(), multiplier));
        }
        return choose.slipsRarely() ? List.of() : entries;
    }
}
