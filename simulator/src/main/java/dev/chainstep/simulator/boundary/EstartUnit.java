package dev.chainstep.simulator.boundary;

import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Value;
import dev.chainstep.model.boundary.BoundaryKeys;
import dev.chainstep.sut.unit.Shard;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** ESTART: rotates the snapshots of accounts shard by shard, then those of pools, and opens the next epoch. */
final class EstartUnit extends LedgerUnit {
    static final Key CURSOR = Key.of("progress/estart");

    private final Set<Long> pools = new LinkedHashSet<>();
    private final Set<Long> retiring = new HashSet<>();
    private List<AccountRow> accounts = List.of();

    EstartUnit(Job job) {
        super(job);
    }

    @Override
    void readGlobals() {
        state.scan("pool", (key, value) -> {
            pools.add(key.id(0));
            if (key.pattern() == BoundaryKeys.RETIRING && value.asLong() == job.epoch() + 1) {
                retiring.add(key.id(0));
            }
        });
    }

    @Override
    public void load(Shard shard) {
        accounts = AccountRow.load(state, shard);
    }

    @Override
    public void compute(Shard shard) {
        for (AccountRow account : accounts) {
            BigInteger rewards = Rows.amount(account.rewards);
            Value pool = account.pool;
            update(BoundaryKeys.ACCOUNT_GO, account, account.go, account.set);
            update(
                    BoundaryKeys.ACCOUNT_MARK,
                    account,
                    account.mark,
                    pool == null
                            ? null
                            : Rows.stake(pool, Rows.amount(account.utxo).add(rewards)));
            update(BoundaryKeys.ACCOUNT_SET, account, account.set, account.mark);
            if (account.refund != null) {
                update(
                        BoundaryKeys.REWARDS,
                        account,
                        account.rewards,
                        Rows.unlessZero(rewards.add(account.refund.asBigInteger())));
                update(BoundaryKeys.REFUND, account, account.refund, null);
            }
            if (pool != null && retiring.contains(pool.asLong())) {
                update(BoundaryKeys.DELEGATION, account, pool, null);
            }
        }
    }

    private void update(KeyPattern field, AccountRow account, @Nullable Value old, @Nullable Value now) {
        if (!Objects.equals(old, now)) {
            shardWrites.put(field.key(account.id), now);
        }
    }

    @Override
    void finish(Draft writes, Draft rows) {
        pools.forEach(pool -> rotate(pool, writes));
        writes.put(BoundaryKeys.PREV_FEES, writes.get(BoundaryKeys.FEES));
        writes.put(BoundaryKeys.PREV_PARAMS, writes.get(BoundaryKeys.PARAMS));
        adopt(BoundaryKeys.NEXT_PARAMS, BoundaryKeys.PARAMS, writes);
        writes.delete(BoundaryKeys.INCENTIVES);
        writes.delete(BoundaryKeys.END);
        writes.put(BoundaryKeys.EPOCH, Value.of(job.epoch() + 1));
        writes.put(BoundaryKeys.PHASE, Rows.OPEN);
    }

    private void rotate(long pool, Draft writes) {
        Key params = BoundaryKeys.POOL_PARAMS.key(pool);
        writes.put(BoundaryKeys.POOL_GO.key(pool), writes.get(BoundaryKeys.POOL_SET.key(pool)));
        writes.put(BoundaryKeys.POOL_SET.key(pool), writes.get(BoundaryKeys.POOL_MARK.key(pool)));
        writes.put(BoundaryKeys.POOL_MARK.key(pool), writes.get(params));
        adopt(BoundaryKeys.POOL_FUTURE.key(pool), params, writes);
        if (retiring.contains(pool)) {
            writes.delete(params);
            writes.delete(BoundaryKeys.RETIRING.key(pool));
        }
        writes.put(BoundaryKeys.PREV_BLOCKS.key(pool), writes.get(BoundaryKeys.BLOCKS.key(pool)));
        writes.delete(BoundaryKeys.BLOCKS.key(pool));
    }

    private static void adopt(Key staged, Key current, Draft writes) {
        if (writes.has(staged)) {
            writes.put(current, writes.get(staged));
            writes.delete(staged);
        }
    }
}
