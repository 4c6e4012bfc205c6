package dev.chainstep.properties.quorum;

import com.google.common.collect.Iterables;
import dev.chainstep.model.quorum.OperatorId;
import dev.chainstep.model.quorum.Protocol;
import dev.chainstep.model.quorum.QuorumConfig;
import dev.chainstep.model.quorum.QuorumOperation.CreateQuorum;
import dev.chainstep.model.quorum.StrategyId;
import dev.chainstep.model.quorum.StrategyParams;
import dev.chainstep.model.quorum.rules.QuorumState;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.Flow;
import dev.chainstep.properties.quorum.actions.Numbers;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;

/** Draws a trace's config, creates its quorums and fills them, as its {@link SetUp} says. */
final class Opening {
    private static final int ORIGINAL_SEATS = 5;
    private static final int MOST_ORDINARY_QUORUMS = 10;

    /** The most strategies that a quorum of this trace starts with. */
    private static final Function<Draw, Integer> WIDTH = Opening::width;

    private Opening() {}

    private static int width(Draw draw) {
        return switch (SetUp.STRATEGIES.ofTrace(draw)) {
            case ONE -> 1;
            case TWO -> 2;
            case MANY -> draw.between(3, isOriginal(draw) || draw.oneIn(4) ? Protocol.MAX_STRATEGIES_PER_QUORUM : 5);
            case ALL -> Protocol.MAX_STRATEGIES_PER_QUORUM;
        };
    }

    static QuorumConfig config(Draw draw) {
        if (isOriginal(draw)) {
            return new QuorumConfig(ORIGINAL_SEATS + draw.between(1, 2), draw.once(WIDTH));
        }
        // A crowd reaches long member lists, and operators whose default key is out of range.
        boolean crowd = draw.oneIn(100) && SetUp.QUORUMS.ofTrace(draw) != SetUp.Quorums.ALL;
        return new QuorumConfig(crowd ? draw.between(10, 70) : draw.between(3, 7), draw.once(WIDTH) + draw.below(3));
    }

    static void perform(Flow<QuorumState> flow) {
        Draw draw = flow.draw();
        QuorumConfig config = flow.state().config();
        if (config.strategies() == 0) {
            return;
        }
        int spare = Math.max(1, config.operators() - 1);
        int seats = isOriginal(draw) ? Math.min(ORIGINAL_SEATS, spare) : draw.between(1, Math.max(1, spare * 2 / 3));
        SetUp.Fill fill = SetUp.FILL.ofTrace(draw);
        if (fill == SetUp.Fill.SOME) {
            seats = Math.max(2, seats);
        }
        for (int count = quorumCount(draw); count > 0; count--) {
            flow.perform(quorum(draw, config, seats));
        }
        int members = switch (fill) {
            case EMPTY -> 0;
            case SOME -> draw.between(1, seats - 1);
            case FULL -> seats;
        };
        List<OperatorId> operators = draw.shuffled(LongStream.range(0, config.operators())
                .mapToObj(OperatorId::new)
                .toList());
        for (OperatorId operator : Iterables.limit(operators, members)) {
            User.funded(flow, operator).tryToRegister(User.allQuorums(flow));
        }
    }

    static boolean isOriginal(Draw draw) {
        return Numbers.of(draw) == Numbers.ORIGINAL;
    }

    private static int quorumCount(Draw draw) {
        return switch (SetUp.QUORUMS.ofTrace(draw)) {
            case ONE -> 1;
            case TWO -> 2;
            case MANY -> draw.between(3, isOriginal(draw) || draw.oneIn(4) ? MOST_ORDINARY_QUORUMS : 4);
            case ALL -> Protocol.MAX_QUORUMS;
        };
    }

    private static CreateQuorum quorum(Draw draw, QuorumConfig config, int seats) {
        Numbers numbers = Numbers.of(draw);
        int width = SetUp.STRATEGIES.ofTrace(draw) == SetUp.Strategies.MANY && draw.oneIn(2)
                ? draw.between(3, draw.once(WIDTH))
                : draw.once(WIDTH);
        int first = isOriginal(draw) ? 0 : draw.below(config.strategies());
        List<StrategyParams> strategies = new ArrayList<>();
        for (int i = 0; i < Math.min(width, config.strategies()); i++) {
            strategies.add(
                    new StrategyParams(new StrategyId((first + i) % config.strategies()), numbers.multiplier(draw)));
        }
        BigInteger minimum =
                SetUp.MINIMUM_STAKE.anew(draw) == SetUp.MinimumStake.SOME ? numbers.minimum(draw) : BigInteger.ZERO;
        return new CreateQuorum(
                seats,
                numbers.kickBipsOfOperatorStake(draw),
                numbers.kickBipsOfTotalStake(draw),
                minimum,
                strategies,
                true);
    }
}
