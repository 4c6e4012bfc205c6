package dev.chainstep.model.boundary.rules;

import dev.chainstep.model.boundary.Lovelace;
import dev.chainstep.model.boundary.PoolId;

/** ESTART: opens the next epoch. */
final class EpochStart {
    private EpochStart() {}

    static Ledger apply(Ledger ledger) {
        Epoch left = ledger.epoch();
        return ledger.withAccounts(ledger.accounts().mapValues(account -> start(account, ledger)))
                .withPools(ledger.pools().mapValues(pool -> start(pool, left.number())))
                .withPots(ledger.pots().withPrevFees(ledger.pots().fees()))
                .withEpoch(Epoch.opening(left.number() + 1, left.upcomingParams(), left.params()));
    }

    /** Rewards and MIRs count in the new snapshot, and refunds only in the next. */
    private static Account start(Account account, Ledger ledger) {
        PoolId pool = account.pool();
        boolean poolRetires =
                pool != null && ledger.pool(pool).retiresAfter(ledger.epoch().number());
        return new Account(
                account.registered(),
                account.utxo(),
                account.rewards().plus(account.refund()),
                Lovelace.ZERO,
                poolRetires ? null : pool,
                account.snapshots().rotated(account.liveStake()));
    }

    /** A retiring pool is still in the new snapshot. */
    private static Pool start(Pool pool, long epoch) {
        boolean retires = pool.retiresAfter(epoch);
        return new Pool(
                retires ? null : pool.latestParams(),
                null,
                pool.snapshots().rotated(pool.params()),
                retires ? null : pool.retiring(),
                0,
                pool.blocks());
    }
}
