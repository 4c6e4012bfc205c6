package dev.chainstep.model.boundary.rules;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.boundary.AccountId;
import dev.chainstep.model.boundary.Lovelace;
import dev.chainstep.model.boundary.rules.EpochLog.Fate;
import dev.chainstep.model.boundary.rules.EpochLog.RewardRow;

/** EWRAP: closes an epoch. The fields are the ledger so far and the running totals of its {@link EpochEnd}. */
final class EpochWrap {
    private final long epoch;
    private Ledger ledger;
    private Lovelace paid = Lovelace.ZERO;
    private Lovelace unspendable = Lovelace.ZERO;
    private Lovelace returned = Lovelace.ZERO;
    private Lovelace mirs = Lovelace.ZERO;
    private Lovelace refunded = Lovelace.ZERO;
    private Lovelace unclaimed = Lovelace.ZERO;
    private Lovelace withdrawn = Lovelace.ZERO;

    private EpochWrap(Ledger ledger) {
        this.ledger = ledger;
        epoch = ledger.epoch().number();
    }

    static Ledger apply(Ledger ledger) {
        return new EpochWrap(ledger).run();
    }

    private Ledger run() {
        payRewards();
        movePots();
        payMirs();
        refundRetiringPools();
        settleProposals();
        expireDreps();
        EpochEnd end = new EpochEnd(paid, unspendable, returned, mirs, refunded, unclaimed, withdrawn);
        return ledger.logging(log -> log.withEnd(end)).withEpoch(ledger.epoch().closed(end));
    }

    private void payRewards() {
        IdMap<RewardRow> rows = IdMap.empty();
        for (IdMap.Entry<PendingRewards> pending : ledger.pending()) {
            AccountId id = new AccountId(pending.id());
            Account account = ledger.account(id);
            Lovelace sum = pending.value().total();
            if (account.registered()) {
                ledger = ledger.with(id, account.plusRewards(sum));
                paid = paid.plus(sum);
            } else {
                unspendable = unspendable.plus(sum);
            }
            if (sum.value().signum() > 0) {
                rows = rows.put(id, new RewardRow(sum, account.registered()));
            }
        }
        IdMap<RewardRow> allRows = rows;
        ledger = ledger.withPending(IdMap.empty()).logging(log -> log.withRewards(allRows));
    }

    /** A reward that RUPD left out stays in the reserves, and one that cannot be paid goes to the treasury. */
    private void movePots() {
        Incentives incentives = requireNonNull(ledger.epoch().incentives());
        Pots pots = ledger.pots();
        returned = incentives.available().minus(paid).minus(unspendable);
        ledger = ledger.withPots(pots.plusReserves(returned.minus(incentives.deltaR1()))
                .plusTreasury(incentives.treasuryCut().plus(unspendable))
                .plusFees(pots.prevFees().negated())
                .withPrevFees(Lovelace.ZERO));
    }

    /** Those of registered accounts are paid all together or not at all. */
    private void payMirs() {
        QueuedMirs due = QueuedMirs.NONE;
        Ledger credited = ledger;
        for (IdMap.Entry<QueuedMirs> queued : ledger.mirs()) {
            AccountId id = new AccountId(queued.id());
            if (ledger.account(id).registered()) {
                due = due.plus(queued.value());
                credited = credited.with(
                        id, ledger.account(id).plusRewards(queued.value().total()));
            }
        }
        Pots pots = ledger.pots();
        if (pots.reserves().covers(due.reserves()) && pots.treasury().covers(due.treasury())) {
            ledger = credited.withPots(pots.plusReserves(due.reserves().negated())
                    .plusTreasury(due.treasury().negated()));
            mirs = due.total();
        }
        ledger = ledger.withMirs(IdMap.empty());
    }

    private void refundRetiringPools() {
        for (Pool pool : ledger.pools().values()) {
            if (pool.retiresAfter(epoch)) {
                refund(
                        ledger.config().poolDeposit(),
                        requireNonNull(pool.latestParams()).operator());
            }
        }
    }

    private void settleProposals() {
        for (IdMap.Entry<Proposal> entry : ledger.proposals()) {
            Proposal proposal = entry.value();
            if (proposal.ratified() && ledger.pots().treasury().covers(proposal.amount())) {
                withdraw(proposal.amount(), proposal.payTo());
                close(entry.id(), proposal, Fate.ENACTED);
            } else if (proposal.expiresAfter() < epoch) {
                close(entry.id(), proposal, Fate.DROPPED);
            }
        }
    }

    private void withdraw(Lovelace amount, AccountId payTo) {
        Account account = ledger.account(payTo);
        if (account.registered()) {
            ledger = ledger.with(payTo, account.plusRefund(amount))
                    .withPots(ledger.pots().plusTreasury(amount.negated()));
            withdrawn = withdrawn.plus(amount);
        }
    }

    private void close(long id, Proposal proposal, Fate fate) {
        refund(ledger.config().proposalDeposit(), proposal.returnTo());
        ledger = ledger.withProposals(ledger.proposals().remove(id))
                .logging(log -> log.withProposals(log.proposals().put(id, fate)));
    }

    private void refund(Lovelace deposit, AccountId to) {
        Account account = ledger.account(to);
        Pots pots = ledger.pots().plusDeposits(deposit.negated());
        if (account.registered()) {
            ledger = ledger.with(to, account.plusRefund(deposit)).withPots(pots);
            refunded = refunded.plus(deposit);
        } else {
            ledger = ledger.withPots(pots.plusTreasury(deposit));
            unclaimed = unclaimed.plus(deposit);
        }
    }

    /** An epoch with nothing to vote on is dormant, and counts against no DRep. */
    private void expireDreps() {
        boolean dormant = !Iterables.any(ledger.proposals().values(), proposal -> proposal.expiresAfter() > epoch);
        for (IdMap.Entry<Drep> drep : ledger.dreps()) {
            long expiry = drep.value().expiry() + (dormant ? 1 : 0);
            ledger = ledger.withDreps(ledger.dreps().put(drep.id(), new Drep(expiry, expiry <= epoch)));
        }
    }
}
