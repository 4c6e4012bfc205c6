package dev.chainstep.model.boundary.rules;

import dev.chainstep.model.IdMap;
import dev.chainstep.model.boundary.AccountId;
import dev.chainstep.model.boundary.Era;
import dev.chainstep.model.boundary.Lovelace;
import dev.chainstep.model.boundary.rules.EpochLog.PoolRow;
import dev.chainstep.model.boundary.rules.RewardFormulas.PoolReward;
import java.util.HashMap;
import java.util.Map;

/** RUPD: computes the rewards for the last epoch, from its parameters and blocks and the go snapshot. No pot moves. */
final class RewardUpdate {
    /** A pool with go parameters and blocks. */
    private record Producer(PoolParams params, long blocks, Lovelace stake, Lovelace ownerStake, PoolReward reward) {}

    private final Ledger ledger;
    private final int protocol;
    private final Map<Long, Lovelace> poolStakes = new HashMap<>();
    private final Map<Long, Lovelace> distributed = new HashMap<>();
    private IdMap<Producer> producers = IdMap.empty();
    private IdMap<PendingRewards> pending = IdMap.empty();

    private RewardUpdate(Ledger ledger) {
        this.ledger = ledger;
        protocol = ledger.epoch().prevParams().protocol();
    }

    static Ledger apply(Ledger ledger) {
        return new RewardUpdate(ledger).run();
    }

    private Ledger run() {
        sumStakes();
        RewardFormulas formulas = formulas();
        findProducers(formulas);
        // Leaders first, by ascending pool: Shelley keeps the first reward that an account is offered.
        offerLeaderRewards();
        offerMemberRewards();
        return ledger.withPending(pending)
                .withEpoch(ledger.epoch().rewarded(formulas.incentives()))
                .logging(log -> log.withPools(poolRows()));
    }

    private void sumStakes() {
        for (Account account : ledger.accounts().values()) {
            Stake go = account.snapshots().go();
            if (go != null) {
                poolStakes.merge(go.pool().value(), go.stake(), Lovelace::plus);
            }
        }
    }

    private RewardFormulas formulas() {
        long allBlocks = 0;
        for (Pool pool : ledger.pools().values()) {
            allBlocks += pool.prevBlocks();
        }
        Lovelace active = poolStakes.values().stream().reduce(Lovelace.ZERO, Lovelace::plus);
        return new RewardFormulas(ledger.config(), ledger.epoch().prevParams(), ledger.pots(), allBlocks, active);
    }

    private void findProducers(RewardFormulas formulas) {
        for (IdMap.Entry<Pool> pool : ledger.pools()) {
            PoolParams params = pool.value().snapshots().go();
            long blocks = pool.value().prevBlocks();
            if (params != null && blocks > 0) {
                Lovelace stake = poolStakes.getOrDefault(pool.id(), Lovelace.ZERO);
                Lovelace ownerStake = ownerStake(pool.id(), params);
                PoolReward reward = formulas.poolReward(params, blocks, stake, ownerStake);
                producers = producers.put(pool.id(), new Producer(params, blocks, stake, ownerStake, reward));
            }
        }
    }

    private Lovelace ownerStake(long pool, PoolParams params) {
        Lovelace total = Lovelace.ZERO;
        for (AccountId owner : params.owners()) {
            Stake go = ledger.account(owner).snapshots().go();
            if (go != null && go.pool().value() == pool) {
                total = total.plus(go.stake());
            }
        }
        return total;
    }

    private void offerLeaderRewards() {
        for (IdMap.Entry<Producer> pool : producers) {
            AccountId operator = pool.value().params().operator();
            if (mayEarn(operator)) {
                Lovelace reward = pool.value().reward().leader();
                PendingRewards held = pendingOf(operator);
                pending =
                        pending.put(operator, new PendingRewards(held.leader().put(pool.id(), reward), held.member()));
                distributed.merge(pool.id(), reward, Lovelace::plus);
            }
        }
    }

    private void offerMemberRewards() {
        for (IdMap.Entry<Account> account : ledger.accounts()) {
            AccountId id = new AccountId(account.id());
            Stake go = account.value().snapshots().go();
            Producer pool = go == null ? null : producers.get(go.pool());
            if (go != null && pool != null && !pool.params().isOwner(id) && mayEarn(id)) {
                Lovelace reward = pool.reward().member(go.stake());
                PendingRewards held = pendingOf(id);
                pending = pending.put(
                        id, new PendingRewards(held.leader(), held.member().put(go.pool(), reward)));
                distributed.merge(go.pool().value(), reward, Lovelace::plus);
            }
        }
    }

    private boolean mayEarn(AccountId account) {
        boolean leftOut = protocol < Era.BABBAGE && !ledger.account(account).registered();
        boolean hasItsOneReward = protocol < Era.ALLEGRA && pending.contains(account);
        return !leftOut && !hasItsOneReward;
    }

    private PendingRewards pendingOf(AccountId account) {
        return pending.getOrElse(account.value(), PendingRewards.NONE);
    }

    private IdMap<PoolRow> poolRows() {
        IdMap<PoolRow> rows = IdMap.empty();
        for (IdMap.Entry<Producer> entry : producers) {
            Producer pool = entry.value();
            rows = rows.put(
                    entry.id(),
                    new PoolRow(
                            pool.stake(),
                            pool.ownerStake(),
                            pool.blocks(),
                            pool.reward().total(),
                            distributed.getOrDefault(entry.id(), Lovelace.ZERO)));
        }
        return rows;
    }
}
