package dev.chainstep.simulator.boundary;

import com.google.common.collect.ImmutableMap;
import dev.chainstep.model.Key;
import dev.chainstep.model.Value;
import dev.chainstep.model.boundary.BoundaryKeys;
import dev.chainstep.sut.unit.Cursor;
import dev.chainstep.sut.unit.Shard;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** EWRAP: pays the pending rewards shard by shard, and leaves the rest to the {@link Closing}. */
final class EwrapUnit extends LedgerUnit {
    static final Key CURSOR = Key.of("progress/ewrap");
    private static final Key PAID = Key.of(LedgerUnits.ACCUMULATORS + "/paid");
    private static final Key UNSPENDABLE = Key.of(LedgerUnits.ACCUMULATORS + "/unspendable");

    /** An account that has pending rewards. */
    private record Claim(long account, boolean registered, BigInteger balance, Map<Key, Value> pending) {}

    private final List<Claim> claims = new ArrayList<>();
    private BigInteger paid = BigInteger.ZERO;
    private BigInteger unspendable = BigInteger.ZERO;

    EwrapUnit(Job job) {
        super(job);
    }

    @Override
    boolean isComplete(Standing standing, Cursor cursor) {
        if (has(Fault.EWRAP_RERUNS) && Rows.required(state, BoundaryKeys.EPOCH).asLong() == job.epoch()) {
            return false;
        }
        return super.isComplete(standing, cursor)
                || (has(Fault.FINALIZE_SKIPPED) && cursor.committed() == cursor.total());
    }

    @Override
    void readGlobals() {
        paid = Rows.amount(state.get(PAID));
        unspendable = Rows.amount(state.get(UNSPENDABLE));
    }

    @Override
    public void load(Shard shard) {
        claims.clear();
        state.scan("pending", shard, (key, amount) -> {
            long account = key.id(0);
            if (claims.isEmpty() || claims.get(claims.size() - 1).account() != account) {
                boolean registered = state.get(BoundaryKeys.REGISTERED.key(account)) != null;
                claims.add(new Claim(
                        account,
                        registered,
                        Rows.amount(state.get(BoundaryKeys.REWARDS.key(account))),
                        new LinkedHashMap<>(2)));
            }
            claims.get(claims.size() - 1).pending().put(key, amount);
        });
    }

    @Override
    public void compute(Shard shard) {
        claims.forEach(this::pay);
        if (!claims.isEmpty()) {
            shardWrites.put(PAID, Value.amount(paid)).put(UNSPENDABLE, Value.amount(unspendable));
        }
    }

    private void pay(Claim claim) {
        BigInteger sum = BigInteger.ZERO;
        for (Map.Entry<Key, Value> reward : claim.pending().entrySet()) {
            sum = sum.add(reward.getValue().asBigInteger());
            shardWrites.put(reward.getKey(), null);
        }
        if (claim.registered()) {
            shardWrites.put(
                    BoundaryKeys.REWARDS.key(claim.account()),
                    Rows.unlessZero(claim.balance().add(sum)));
            paid = paid.add(sum);
        } else {
            unspendable = unspendable.add(sum);
        }
        if (sum.signum() > 0) {
            shardRows.put(
                    BoundaryKeys.LOG_REWARD.key(job.epoch(), claim.account()),
                    Value.object(ImmutableMap.of("amount", Value.amount(sum), "paid", Value.of(claim.registered()))));
        }
    }

    @Override
    public void commitState(Shard shard) {
        if (has(Fault.CURSOR_BEFORE_ARCHIVE)) {
            commitWrites(shard);
        } else {
            super.commitState(shard);
        }
    }

    /** No rows are left by now, unless {@code commitState} skipped them. */
    @Override
    public void commitArchive(Shard shard) {
        commitRows();
    }

    @Override
    void finish(Draft writes, Draft rows) {
        new Closing(job, writes, rows).close(paid, unspendable);
        writes.delete(PAID);
        writes.delete(UNSPENDABLE);
    }
}
