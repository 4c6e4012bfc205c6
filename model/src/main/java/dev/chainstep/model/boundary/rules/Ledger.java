package dev.chainstep.model.boundary.rules;

import dev.chainstep.model.IdMap;
import dev.chainstep.model.boundary.AccountId;
import dev.chainstep.model.boundary.BoundaryConfig;
import dev.chainstep.model.boundary.PoolId;
import java.util.function.UnaryOperator;

/** The whole state of the model. An account, pool or MIR that is missing from its map is empty. */
public record Ledger(
        BoundaryConfig config,
        Epoch epoch,
        Pots pots,
        IdMap<Account> accounts,
        IdMap<Pool> pools,
        IdMap<PendingRewards> pending,
        IdMap<QueuedMirs> mirs,
        IdMap<Drep> dreps,
        IdMap<Proposal> proposals,
        IdMap<EpochLog> archive) {
    public Account account(AccountId id) {
        return accounts.getOrElse(id.value(), Account.EMPTY);
    }

    public Pool pool(PoolId id) {
        return pools.getOrElse(id.value(), Pool.EMPTY);
    }

    public int protocol() {
        return epoch.params().protocol();
    }

    Ledger with(AccountId id, Account account) {
        return withAccounts(accounts.put(id, account));
    }

    Ledger with(PoolId id, Pool pool) {
        return withPools(pools.put(id, pool));
    }

    /** Adds to the archive rows of this epoch. */
    Ledger logging(UnaryOperator<EpochLog> rows) {
        return withArchive(archive.put(epoch.number(), rows.apply(archive.getOrElse(epoch.number(), EpochLog.EMPTY))));
    }

    Ledger withEpoch(Epoch changed) {
        return new Ledger(config, changed, pots, accounts, pools, pending, mirs, dreps, proposals, archive);
    }

    Ledger withPots(Pots changed) {
        return new Ledger(config, epoch, changed, accounts, pools, pending, mirs, dreps, proposals, archive);
    }

    Ledger withAccounts(IdMap<Account> changed) {
        return new Ledger(config, epoch, pots, changed, pools, pending, mirs, dreps, proposals, archive);
    }

    Ledger withPools(IdMap<Pool> changed) {
        return new Ledger(config, epoch, pots, accounts, changed, pending, mirs, dreps, proposals, archive);
    }

    Ledger withPending(IdMap<PendingRewards> changed) {
        return new Ledger(config, epoch, pots, accounts, pools, changed, mirs, dreps, proposals, archive);
    }

    Ledger withMirs(IdMap<QueuedMirs> changed) {
        return new Ledger(config, epoch, pots, accounts, pools, pending, changed, dreps, proposals, archive);
    }

    Ledger withDreps(IdMap<Drep> changed) {
        return new Ledger(config, epoch, pots, accounts, pools, pending, mirs, changed, proposals, archive);
    }

    Ledger withProposals(IdMap<Proposal> changed) {
        return new Ledger(config, epoch, pots, accounts, pools, pending, mirs, dreps, changed, archive);
    }

    Ledger withArchive(IdMap<EpochLog> changed) {
        return new Ledger(config, epoch, pots, accounts, pools, pending, mirs, dreps, proposals, changed);
    }
}
