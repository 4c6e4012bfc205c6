package dev.chainstep.model.boundary.rules;

import dev.chainstep.model.boundary.Lovelace;
import dev.chainstep.model.boundary.PoolId;
import org.jspecify.annotations.Nullable;

/** A stake account. Its {@code refund} waits from EWRAP until ESTART has taken the snapshot. */
public record Account(
        boolean registered,
        Lovelace utxo,
        Lovelace rewards,
        Lovelace refund,
        @Nullable PoolId pool,
        Snapshots<Stake> snapshots) {
    static final Account EMPTY =
            new Account(false, Lovelace.ZERO, Lovelace.ZERO, Lovelace.ZERO, null, Snapshots.allOf(null));

    /** What a snapshot taken now would hold. */
    public @Nullable Stake liveStake() {
        return pool == null ? null : new Stake(pool, utxo.plus(rewards));
    }

    Account plusRewards(Lovelace amount) {
        return withRewards(rewards.plus(amount));
    }

    Account plusRefund(Lovelace amount) {
        return new Account(registered, utxo, rewards, refund.plus(amount), pool, snapshots);
    }

    Account withRegistered(boolean changed) {
        return new Account(changed, utxo, rewards, refund, pool, snapshots);
    }

    Account withUtxo(Lovelace changed) {
        return new Account(registered, changed, rewards, refund, pool, snapshots);
    }

    Account withRewards(Lovelace changed) {
        return new Account(registered, utxo, changed, refund, pool, snapshots);
    }

    Account withPool(@Nullable PoolId changed) {
        return new Account(registered, utxo, rewards, refund, changed, snapshots);
    }

    Account withSnapshots(Snapshots<Stake> changed) {
        return new Account(registered, utxo, rewards, refund, pool, changed);
    }
}
