package dev.chainstep.sut.evm.quorum;

import dev.chainstep.model.Observation;
import dev.chainstep.model.quorum.OperatorId;
import dev.chainstep.model.quorum.QuorumId;
import dev.chainstep.model.quorum.StrategyId;
import dev.chainstep.sut.evm.DevChain;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the whole observation. */
final class Observer {
    private record Holding(OperatorId operator, StrategyId strategy) {}

    private final DevChain chain;
    private final Middleware contracts;
    private final Cast cast;

    // What the contracts last said, where later calls depend on it.
    private final Map<OperatorId, byte[]> ids = new HashMap<>();

    private final Map<Holding, BigInteger> balances = new HashMap<>();
    private int quorumCount;

    private OptionalLong lookBack = OptionalLong.empty();

    Observer(DevChain chain, Middleware contracts, Cast cast) {
        this.chain = chain;
        this.contracts = contracts;
        this.cast = cast;
    }

    void begin() {
        ids.clear();

        balances.clear();

        quorumCount = 0;
        lookBack = OptionalLong.empty();
    }

    byte @Nullable [] idOf(OperatorId operator) {
        return ids.get(operator);
    }

    BigInteger balance(OperatorId operator, StrategyId strategy) {
        return balances.getOrDefault(new Holding(operator, strategy), BigInteger.ZERO);
    }

    void lookBack(long block) {
        OptionalLong before = lookBack;
        lookBack = OptionalLong.of(block);
        chain.onRollback(() -> lookBack = before);
    }

    Observation whole() {
        Views views = new Views(chain, contracts, cast, ids);
        views.block();
        views.paused();
        views.quorumCount(count -> quorumCount = count);
        cast.operators().forEach(views::identity);
        views.read();
        for (OperatorId operator : cast.operators()) {
            cast.strategies().forEach(strategy -> shares(views, operator, strategy));
        }
        List<QuorumId> quorums =
                IntStream.range(0, quorumCount).mapToObj(QuorumId::new).toList();
        cast.operators().forEach(views::standing);
        for (QuorumId quorum : quorums) {
            views.parameters(quorum);
            views.updatedAt(quorum);
            views.strategies(quorum);
            views.membership(quorum);
            for (OperatorId operator : cast.operators()) {
                views.weight(quorum, operator);
                views.stake(quorum, operator);
            }
        }
        lookBack.ifPresent(block -> history(views.past(block), quorums));
        return views.read();
    }

    private void shares(Views views, OperatorId operator, StrategyId strategy) {
        views.shares(operator, strategy, balance -> balances.put(new Holding(operator, strategy), balance));
    }

    /** Read even when the look-back block is closed, so that a step that rewrites history shows at once. */
    private void history(PastViews past, List<QuorumId> quorums) {
        cast.operators().forEach(past::standing);
        for (QuorumId quorum : quorums) {
            past.membership(quorum);
            cast.operators().forEach(operator -> past.stake(quorum, operator));
        }
    }
}
