package dev.chainstep.sut.evm.quorum;

import com.esaulpaugh.headlong.abi.Address;
import com.google.common.math.LongMath;
import dev.chainstep.model.Id;
import dev.chainstep.model.quorum.OperatorId;
import dev.chainstep.model.quorum.QuorumConfig;
import dev.chainstep.model.quorum.StrategyId;
import dev.chainstep.sut.DeclinedException;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.evm.Account;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The accounts and strategies that the ids of one trace stand for. */
final class Cast {
    /** Holds no role. */
    static final Account STRANGER = Account.named("stranger");

    private static final int SMALLEST_POOL = 16;

    private final List<Address> strategies;
    private final Map<Address, StrategyId> strategyIds = new HashMap<>();
    private final Map<Integer, List<Account>> pools = new HashMap<>();
    private List<Account> operators = List.of();
    private QuorumConfig config = new QuorumConfig(0, 0);

    Cast(List<Address> strategies) {
        this.strategies = strategies;
        strategies.forEach(strategy -> strategyIds.put(strategy, new StrategyId(strategyIds.size())));
    }

    void begin(QuorumConfig next) {
        if (next.strategies() > strategies.size()) {
            throw new DeclinedException("the config has " + next.strategies()
                    + " strategies, and the deployment file lists " + strategies.size());
        }
        config = next;
        // Configs share a few pools, so that what was signed in one trace serves in the next.
        int poolSize = (int) LongMath.ceilingPowerOfTwo(Math.max(SMALLEST_POOL, next.operators()));
        operators = pools.computeIfAbsent(poolSize, Cast::ascendingAccounts);
    }

    /** A sweep wants ascending addresses, which must mean ascending ids. */
    private static List<Account> ascendingAccounts(int count) {
        return IntStream.range(0, count)
                .mapToObj(number -> Account.named("operator " + number))
                .sorted(Comparator.comparing(account -> account.address().value()))
                .toList();
    }

    List<OperatorId> operators() {
        return LongStream.range(0, config.operators()).mapToObj(OperatorId::new).toList();
    }

    List<StrategyId> strategies() {
        return LongStream.range(0, config.strategies())
                .mapToObj(StrategyId::new)
                .toList();
    }

    Account account(OperatorId operator) {
        return within(operators, config.operators(), "operator", operator);
    }

    Address address(OperatorId operator) {
        return account(operator).address();
    }

    Address address(StrategyId strategy) {
        return within(strategies, config.strategies(), "strategy", strategy);
    }

    Optional<StrategyId> strategyAt(Address address) {
        return Optional.ofNullable(strategyIds.get(address));
    }

    private static <T> T within(List<T> all, int count, String kind, Id id) {
        if (id.value() >= count) {
            throw new NoVerdictException(kind + " " + id + " is outside the config, which has " + count);
        }
        return all.get((int) id.value());
    }
}
