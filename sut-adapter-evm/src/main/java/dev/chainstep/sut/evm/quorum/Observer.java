package dev.chainstep.sut.evm.quorum;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import dev.chainstep.model.Observation;
import dev.chainstep.model.quorum.Kick;
import dev.chainstep.model.quorum.OperatorId;
import dev.chainstep.model.quorum.QuorumId;
import dev.chainstep.model.quorum.QuorumOperation;
import dev.chainstep.model.quorum.QuorumOperation.CreateQuorum;
import dev.chainstep.model.quorum.QuorumOperation.LookBack;
import dev.chainstep.model.quorum.QuorumOperation.MembershipChange;
import dev.chainstep.model.quorum.QuorumOperation.Reconfiguration;
import dev.chainstep.model.quorum.QuorumOperation.RegisterWithChurn;
import dev.chainstep.model.quorum.QuorumOperation.SetMinimumStake;
import dev.chainstep.model.quorum.QuorumOperation.SetOperatorSetParams;
import dev.chainstep.model.quorum.QuorumOperation.ShareChange;
import dev.chainstep.model.quorum.QuorumOperation.StakeUpdate;
import dev.chainstep.model.quorum.QuorumOperation.Tick;
import dev.chainstep.model.quorum.QuorumOperation.UpdateOperators;
import dev.chainstep.model.quorum.QuorumOperation.UpdateOperatorsForQuorum;
import dev.chainstep.model.quorum.StrategyId;
import dev.chainstep.sut.evm.DevChain;
import java.math.BigInteger;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides what to read. After a step that is the keys of the operators and quorums that it names, whatever happened to
 * them. A change to any other key shows when the runner asks for the whole observation.
 */
final class Observer {
    private record Holding(OperatorId operator, StrategyId strategy) {}

    private final DevChain chain;
    private final Middleware contracts;
    private final Cast cast;

    // What the contracts last said, where later calls depend on it.
    private final Map<OperatorId, byte[]> ids = new HashMap<>();
    private final Map<OperatorId, List<QuorumId>> memberships = new HashMap<>();
    private final Map<Holding, BigInteger> balances = new HashMap<>();
    private int quorumCount;

    /** The quorums that have listed a strategy at any time in this trace. */
    private final SetMultimap<StrategyId, QuorumId> weighedIn = LinkedHashMultimap.create();

    private OptionalLong lookBack = OptionalLong.empty();

    Observer(DevChain chain, Middleware contracts, Cast cast) {
        this.chain = chain;
        this.contracts = contracts;
        this.cast = cast;
    }

    void begin() {
        ids.clear();
        memberships.clear();
        balances.clear();
        weighedIn.clear();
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
        quorums().forEach(quorum -> setUp(views, quorum));
        books(views, cast.operators(), quorums());
        return views.read();
    }

    /** The keys that an accepted operation concerns. */
    Observation after(QuorumOperation operation) {
        Views views = new Views(chain, contracts, cast, ids);
        if (operation instanceof Tick) {
            views.block();
        } else if (operation instanceof LookBack) {
            history(views, cast.operators(), quorums());
        } else if (operation instanceof ShareChange change) {
            shares(views, change.operator(), change.strategy());
            existing(weighedIn.get(change.strategy()).stream())
                    .forEach(quorum -> views.weight(quorum, change.operator()));
        } else if (operation instanceof MembershipChange change) {
            afterMembershipChange(views, change);
        } else if (operation instanceof StakeUpdate update) {
            afterUpdate(views, update);
        } else if (operation instanceof CreateQuorum) {
            views.quorumCount(count -> afterCreation(views, count));
        } else if (operation instanceof SetOperatorSetParams || operation instanceof SetMinimumStake) {
            views.parameters(((Reconfiguration) operation).quorum());
        } else if (operation instanceof Reconfiguration change) {
            weighing(views, change.quorum());
        } else {
            views.paused();
        }
        return views.read();
    }

    private void afterMembershipChange(Views views, MembershipChange change) {
        if (!ids.containsKey(change.operator())) {
            views.identity(change.operator());
            views.read();
        }
        Set<OperatorId> operators = new LinkedHashSet<>(List.of(change.operator()));
        if (change instanceof RegisterWithChurn churn) {
            churn.kick().stream().map(Kick::operator).filter(Objects::nonNull).forEach(operators::add);
        }
        books(views, operators, existing(change.quorums().stream()));
    }

    private void afterUpdate(Views views, StakeUpdate update) {
        if (update instanceof UpdateOperatorsForQuorum sweep) {
            List<QuorumId> swept = existing(sweep.quorums().stream());
            swept.forEach(views::updatedAt);
            books(views, ImmutableSet.copyOf(Iterables.concat(sweep.operators())), swept);
        } else {
            Set<OperatorId> operators = ImmutableSet.copyOf(((UpdateOperators) update).operators());
            Stream<QuorumId> held =
                    operators.stream().flatMap(each -> memberships.getOrDefault(each, List.of()).stream());
            books(views, operators, existing(held));
        }
    }

    private void afterCreation(Views views, int count) {
        List<QuorumId> created =
                IntStream.range(quorumCount, count).mapToObj(QuorumId::new).toList();
        quorumCount = count;
        created.forEach(quorum -> setUp(views, quorum));
        books(views, List.of(), created);
    }

    private void shares(Views views, OperatorId operator, StrategyId strategy) {
        views.shares(operator, strategy, balance -> balances.put(new Holding(operator, strategy), balance));
    }

    private void setUp(Views views, QuorumId quorum) {
        views.parameters(quorum);
        views.updatedAt(quorum);
        weighing(views, quorum);
    }

    private void weighing(Views views, QuorumId quorum) {
        views.strategies(quorum, strategy -> weighedIn.put(strategy, quorum));
        cast.operators().forEach(operator -> views.weight(quorum, operator));
    }

    private void books(Views views, Collection<OperatorId> operators, List<QuorumId> quorums) {
        operators.forEach(operator -> views.standing(operator, held -> memberships.put(operator, held)));
        for (QuorumId quorum : quorums) {
            views.membership(quorum);
            operators.forEach(operator -> views.stake(quorum, operator));
        }
        history(views, operators, quorums);
    }

    /** Read even when the look-back block is closed, so that a step that rewrites history shows at once. */
    private void history(Views views, Collection<OperatorId> operators, List<QuorumId> quorums) {
        if (lookBack.isPresent()) {
            PastViews past = views.past(lookBack.getAsLong());
            operators.forEach(past::standing);
            for (QuorumId quorum : quorums) {
                past.membership(quorum);
                operators.forEach(operator -> past.stake(quorum, operator));
            }
        }
    }

    private List<QuorumId> quorums() {
        return IntStream.range(0, quorumCount).mapToObj(QuorumId::new).toList();
    }

    private List<QuorumId> existing(Stream<QuorumId> quorums) {
        return quorums.filter(quorum -> quorum.value() < quorumCount).distinct().toList();
    }
}
