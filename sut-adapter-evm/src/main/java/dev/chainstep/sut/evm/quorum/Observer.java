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
import org.jspecify.annotations.Nullable;

/** Reads the whole observation, or all of it that may have changed since it was last read. */
final class Observer {
    private static final Object NOTHING = "";

    private record Holding(OperatorId operator, StrategyId strategy) {}

    private final DevChain chain;
    private final Cast cast;
    private final Parts parts;
    private final Views views;

    // What the contracts last said, where later calls depend on it.
    private final Map<OperatorId, byte[]> ids = new HashMap<>();

    private final Map<Holding, BigInteger> balances = new HashMap<>();
    private int quorumCount;

    private OptionalLong lookBack = OptionalLong.empty();

    Observer(DevChain chain, Middleware contracts, Cast cast) {
        this.chain = chain;

        this.cast = cast;
        parts = new Parts(chain);
        views = new Views(chain, contracts, cast, ids, parts);
    }

    void begin() {
        parts.forget();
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
        parts.forget();
        return changes();
    }

    Observation changes() {

        List<OperatorId> operators = cast.operators();
        views.block();
        parts.part("coordinator", 0, NOTHING, () -> {
            views.paused();
            views.quorumCount(count -> quorumCount = count);
        });
        operators.forEach(
                operator -> parts.part("identity", operator.value(), NOTHING, () -> views.identity(operator)));
        parts.run();
        for (OperatorId operator : operators) {
            parts.part(
                    "shares",
                    operator.value(),
                    NOTHING,
                    () -> cast.strategies().forEach(strategy -> shares(operator, strategy)));
            parts.part("standing", operator.value(), ids.containsKey(operator), () -> views.standing(operator));
        }
        // An id that changes is a failure of that step, so their number tells whether they are the same.
        Object known = ids.size();
        Object now = List.of(known, chain.block());
        for (int index = 0; index < quorumCount; index++) {
            QuorumId quorum = new QuorumId(index);
            parts.part("parameters", index, NOTHING, () -> {
                views.parameters(quorum);
                views.updatedAt(quorum);
            });
            parts.part("strategies", index, NOTHING, () -> views.strategies(quorum));
            parts.part("members", index, now, () -> views.members(quorum));
            parts.part("totals", index, NOTHING, () -> views.totals(quorum));
            parts.part("weights", index, NOTHING, () -> operators.forEach(operator -> views.weight(quorum, operator)));
            parts.part("stakes", index, known, () -> operators.forEach(operator -> views.stake(quorum, operator)));
        }
        lookBack.ifPresent(block -> history(views.past(block), List.of(known, block), operators));
        return parts.changes();
    }

    private void shares(OperatorId operator, StrategyId strategy) {
        views.shares(operator, strategy, balance -> balances.put(new Holding(operator, strategy), balance));
    }

    /** Read even when the look-back block is closed, so that a step that rewrites history shows at once. */
    private void history(PastViews past, Object given, List<OperatorId> operators) {
        parts.part("past standing", 0, given, () -> operators.forEach(past::standing));
        for (int index = 0; index < quorumCount; index++) {
            QuorumId quorum = new QuorumId(index);
            parts.part("past", index, given, () -> {
                past.membership(quorum);
                operators.forEach(operator -> past.stake(quorum, operator));
            });
        }
    }
}
