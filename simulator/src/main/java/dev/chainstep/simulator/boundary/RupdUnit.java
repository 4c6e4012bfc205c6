package dev.chainstep.simulator.boundary;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.MultimapBuilder;
import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Value;
import dev.chainstep.model.boundary.BoundaryKeys;
import dev.chainstep.model.boundary.Era;
import dev.chainstep.sut.unit.Shard;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** RUPD: writes each account's rewards to {@code pending/}, and sums for each pool what it has distributed. */
final class RupdUnit extends LedgerUnit {
    static final Key CURSOR = Key.of("progress/rupd");
    private static final KeyPattern DISTRIBUTED = KeyPattern.of(LedgerUnits.ACCUMULATORS + "/distributed/*");
    private static final Comparator<Offer> BY_POOL = Comparator.comparingLong(Offer::pool);

    /** A pool that has go parameters and made blocks. */
    private record Producer(
            long id, Value params, long blocks, BigInteger stake, Map<Long, BigInteger> owners, BigInteger earned) {}

    /** A reward for one account, before the filters. */
    private record Offer(KeyPattern kind, long pool, BigInteger amount) {}

    private final Map<Long, Producer> producers = new LinkedHashMap<>();
    private final Map<Long, Payout> payouts = new HashMap<>();
    private final ListMultimap<Long, Producer> byOperator =
            MultimapBuilder.linkedHashKeys().arrayListValues().build();
    private final Map<Long, BigInteger> distributed = new HashMap<>();
    private @Nullable RewardPot pot;
    private boolean registeredOnly;
    private boolean oneRewardEach;
    private List<AccountRow> accounts = List.of();

    RupdUnit(Job job) {
        super(job);
    }

    @Override
    void readGlobals() {
        Key filterParams = has(Fault.ERA_FROM_CURRENT_PARAMS) ? BoundaryKeys.PARAMS : BoundaryKeys.PREV_PARAMS;
        registeredOnly = protocolOf(filterParams) < Era.BABBAGE;
        oneRewardEach = protocolOf(BoundaryKeys.PREV_PARAMS) == Era.SHELLEY;
        Map<Long, BigInteger> stakes = new HashMap<>();
        state.scan("account", (key, value) -> {
            if (key.pattern() == BoundaryKeys.ACCOUNT_GO) {
                stakes.merge(value.field("pool").asLong(), value.field("stake").asBigInteger(), BigInteger::add);
            }
        });
        Map<Long, BigInteger> blocks = new LinkedHashMap<>();
        state.scan("pool", (key, value) -> {
            if (key.pattern() == BoundaryKeys.PREV_BLOCKS) {
                blocks.put(key.id(0), value.asBigInteger());
            }
        });
        pot = new RewardPot(job, state, sum(blocks.values()), sum(stakes.values()));
        blocks.forEach((pool, made) -> readProducer(pool, made, stakes.getOrDefault(pool, BigInteger.ZERO)));
        state.scan(LedgerUnits.ACCUMULATORS, (key, value) -> distributed.put(key.id(0), value.asBigInteger()));
    }

    private long protocolOf(Key params) {
        return Rows.required(state, params).field("protocol").asLong();
    }

    private void readProducer(long pool, BigInteger blocks, BigInteger stake) {
        Value params = state.get(BoundaryKeys.POOL_GO.key(pool));
        if (params == null) {
            return;
        }
        Map<Long, BigInteger> owners = new HashMap<>();
        for (Value owner : params.field("owners").asList()) {
            Value go = state.get(BoundaryKeys.ACCOUNT_GO.key(owner.asLong()));
            if (go != null && go.field("pool").asLong() == pool) {
                owners.put(owner.asLong(), go.field("stake").asBigInteger());
            }
        }
        BigInteger earned =
                requireNonNull(pot).earnedBy(stake, params.field("pledge").asBigInteger(), blocks);
        Producer producer = new Producer(pool, params, blocks.longValueExact(), stake, owners, earned);
        producers.put(pool, producer);
        byOperator.put(params.field("operator").asLong(), producer);
    }

    private Payout payout(Producer pool, Shard shard) {
        if (has(Fault.PLEDGE_PER_SHARD)) {
            return payout(pool, Maps.filterKeys(pool.owners(), shard::holdsId));
        }
        return payouts.computeIfAbsent(pool.id(), id -> payout(pool, pool.owners()));
    }

    private Payout payout(Producer pool, Map<Long, BigInteger> owners) {
        BigInteger ownerStake = sum(owners.values());
        boolean pledged =
                ownerStake.compareTo(pool.params().field("pledge").asBigInteger()) >= 0 || has(Fault.PLEDGE_UNCHECKED);
        return new Payout(pool.params(), pool.stake(), ownerStake, pledged ? pool.earned() : BigInteger.ZERO);
    }

    @Override
    public void load(Shard shard) {
        accounts = AccountRow.load(state, shard);
    }

    @Override
    public void compute(Shard shard) {
        Set<Long> operatorsLeft = new LinkedHashSet<>();
        for (long operator : byOperator.keySet()) {
            if (shard.holdsId(operator)) {
                operatorsLeft.add(operator);
            }
        }
        Set<Long> paying = new LinkedHashSet<>();
        for (AccountRow account : accounts) {
            operatorsLeft.remove(account.id);
            reward(account.id, account.registered, offers(account.id, account.go, shard), paying);
        }
        // An operator may have no key at all.
        for (long operator : operatorsLeft) {
            reward(operator, false, offers(operator, null, shard), paying);
        }
        if (!has(Fault.TALLY_IN_MEMORY)) {
            paying.forEach(pool -> shardWrites.put(DISTRIBUTED.key(pool), Value.amount(distributedBy(pool))));
        }
    }

    /** Leader rewards by ascending pool, then the member reward. */
    private List<Offer> offers(long account, @Nullable Value go, Shard shard) {
        List<Offer> offers = new ArrayList<>(2);
        if (byOperator.containsKey(account)) {
            for (Producer pool : byOperator.get(account)) {
                offers.add(new Offer(
                        BoundaryKeys.PENDING_LEADER,
                        pool.id(),
                        payout(pool, shard).leader()));
            }
        }
        if (go != null) {
            Producer pool = producers.get(go.field("pool").asLong());
            if (pool != null && !pool.owners().containsKey(account)) {
                offers.add(new Offer(
                        BoundaryKeys.PENDING_MEMBER,
                        pool.id(),
                        payout(pool, shard).member(go.field("stake").asBigInteger())));
            }
        }
        return offers;
    }

    private void reward(long account, boolean registered, List<Offer> offers, Set<Long> paying) {
        if (offers.isEmpty() || (registeredOnly && !registered)) {
            return;
        }
        List<Offer> kept = offers;
        if (oneRewardEach) {
            kept = List.of(has(Fault.SHELLEY_WRONG_REWARD) ? Collections.max(offers, BY_POOL) : offers.get(0));
        }
        for (Offer offer : kept) {
            if (offer.amount().signum() != 0) {
                shardWrites.put(offer.kind().key(account, offer.pool()), Value.amount(offer.amount()));
                distributed.merge(offer.pool(), offer.amount(), BigInteger::add);
                paying.add(offer.pool());
            }
        }
    }

    @Override
    void finish(Draft writes, Draft rows) {
        for (Producer pool : producers.values()) {
            Payout payout = payout(pool, Shard.ALL);
            rows.put(
                    BoundaryKeys.LOG_POOL.key(job.epoch(), pool.id()),
                    Value.object(ImmutableMap.of(
                            "stake",
                            Value.amount(pool.stake()),
                            "ownerStake",
                            Value.amount(payout.ownerStake),
                            "blocks",
                            Value.of(pool.blocks()),
                            "reward",
                            Value.amount(payout.reward),
                            "distributed",
                            Value.amount(distributedBy(pool.id())))));
        }
        state.scan(LedgerUnits.ACCUMULATORS, (key, value) -> writes.delete(key));
        writes.put(BoundaryKeys.INCENTIVES, requireNonNull(pot).incentives());
        writes.put(BoundaryKeys.PHASE, Rows.REWARDED);
    }

    private BigInteger distributedBy(long pool) {
        return distributed.getOrDefault(pool, BigInteger.ZERO);
    }

    private static BigInteger sum(Collection<BigInteger> amounts) {
        BigInteger sum = BigInteger.ZERO;
        for (BigInteger amount : amounts) {
            sum = sum.add(amount);
        }
        return sum;
    }
}
