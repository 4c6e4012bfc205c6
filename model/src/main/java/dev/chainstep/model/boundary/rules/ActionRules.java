package dev.chainstep.model.boundary.rules;

import static dev.chainstep.model.Answer.ok;
import static dev.chainstep.model.Answer.rejected;

import dev.chainstep.model.Answer;
import dev.chainstep.model.boundary.AccountId;
import dev.chainstep.model.boundary.DrepId;
import dev.chainstep.model.boundary.EpochPhase;
import dev.chainstep.model.boundary.Era;
import dev.chainstep.model.boundary.LedgerAction;
import dev.chainstep.model.boundary.LedgerAction.Delegate;
import dev.chainstep.model.boundary.LedgerAction.Deregister;
import dev.chainstep.model.boundary.LedgerAction.Mint;
import dev.chainstep.model.boundary.LedgerAction.Mir;
import dev.chainstep.model.boundary.LedgerAction.PayFees;
import dev.chainstep.model.boundary.LedgerAction.Propose;
import dev.chainstep.model.boundary.LedgerAction.Ratify;
import dev.chainstep.model.boundary.LedgerAction.Register;
import dev.chainstep.model.boundary.LedgerAction.RegisterDrep;
import dev.chainstep.model.boundary.LedgerAction.RegisterPool;
import dev.chainstep.model.boundary.LedgerAction.RenewDrep;
import dev.chainstep.model.boundary.LedgerAction.RetirePool;
import dev.chainstep.model.boundary.LedgerAction.SetParams;
import dev.chainstep.model.boundary.LedgerAction.SetUtxo;
import dev.chainstep.model.boundary.LedgerAction.Withdraw;
import dev.chainstep.model.boundary.Lovelace;
import dev.chainstep.model.boundary.Params;
import dev.chainstep.model.boundary.ParamsChange;
import dev.chainstep.model.boundary.PoolId;
import dev.chainstep.model.boundary.ProposalId;
import dev.chainstep.model.boundary.Rejections;

/** What each action of a user does during an epoch. */
final class ActionRules {
    private ActionRules() {}

    static Answer<Ledger> apply(Ledger ledger, LedgerAction action) {
        if (ledger.epoch().phase() == EpochPhase.CLOSED) {
            return rejected(Rejections.BOUNDARY_IN_PROGRESS);
        } else if (action instanceof Register register) {
            return register(ledger, register.account());
        } else if (action instanceof Deregister deregister) {
            return deregister(ledger, deregister.account());
        } else if (action instanceof Delegate delegate) {
            return delegate(ledger, delegate.account(), delegate.pool());
        } else if (action instanceof SetUtxo set) {
            return setUtxo(ledger, set.account(), set.amount());
        } else if (action instanceof Withdraw withdraw) {
            return withdraw(ledger, withdraw.account());
        } else if (action instanceof PayFees fees) {
            return spending(fees.amount(), ledger.withPots(ledger.pots().plusFees(fees.amount())));
        } else if (action instanceof RegisterPool pool) {
            return registerPool(ledger, pool);
        } else if (action instanceof RetirePool retire) {
            return retirePool(ledger, retire.pool(), retire.epoch());
        } else if (action instanceof Mint mint) {
            return mint(ledger, mint.pool(), mint.blocks());
        } else if (action instanceof Mir mir) {
            return mir(ledger, mir);
        } else if (action instanceof SetParams set) {
            return setParams(ledger, set.params());
        } else if (ledger.protocol() < Era.CONWAY) {
            return rejected(Rejections.WRONG_ERA);
        } else if (action instanceof RegisterDrep register) {
            return registerDrep(ledger, register.drep());
        } else if (action instanceof RenewDrep renew) {
            return renewDrep(ledger, renew.drep());
        } else if (action instanceof Propose propose) {
            return propose(ledger, propose);
        }
        return ratify(ledger, ((Ratify) action).proposal());
    }

    private static Answer<Ledger> register(Ledger ledger, AccountId id) {
        Account account = ledger.account(id);
        if (account.registered()) {
            return rejected(Rejections.ALREADY_REGISTERED);
        }
        return depositing(ledger.config().keyDeposit(), ledger.with(id, account.withRegistered(true)));
    }

    private static Answer<Ledger> deregister(Ledger ledger, AccountId id) {
        Account account = ledger.account(id);
        if (!account.registered()) {
            return rejected(Rejections.NOT_REGISTERED);
        } else if (!account.rewards().isZero()) {
            return rejected(Rejections.NONZERO_REWARDS);
        }
        return depositing(
                ledger.config().keyDeposit().negated(),
                ledger.with(id, account.withRegistered(false).withPool(null)));
    }

    private static Answer<Ledger> delegate(Ledger ledger, AccountId id, PoolId pool) {
        Account account = ledger.account(id);
        if (!account.registered()) {
            return rejected(Rejections.NOT_REGISTERED);
        } else if (!ledger.pool(pool).exists()) {
            return rejected(Rejections.UNKNOWN_POOL);
        }
        return ok(ledger.with(id, account.withPool(pool)));
    }

    private static Answer<Ledger> setUtxo(Ledger ledger, AccountId id, Lovelace amount) {
        Account account = ledger.account(id);
        return spending(amount.minus(account.utxo()), ledger.with(id, account.withUtxo(amount)));
    }

    private static Answer<Ledger> withdraw(Ledger ledger, AccountId id) {
        Account account = ledger.account(id);
        if (!account.registered()) {
            return rejected(Rejections.NOT_REGISTERED);
        }
        return ok(ledger.with(
                id, account.withUtxo(account.utxo().plus(account.rewards())).withRewards(Lovelace.ZERO)));
    }

    private static Answer<Ledger> registerPool(Ledger ledger, RegisterPool action) {
        Pool pool = ledger.pool(action.pool());
        PoolParams params =
                new PoolParams(action.operator(), action.owners(), action.pledge(), action.cost(), action.margin());
        if (pool.exists()) {
            return ok(ledger.with(action.pool(), pool.withFuture(params).withRetiring(null)));
        }
        return depositing(ledger.config().poolDeposit(), ledger.with(action.pool(), pool.withParams(params)));
    }

    private static Answer<Ledger> retirePool(Ledger ledger, PoolId id, long epoch) {
        Pool pool = ledger.pool(id);
        if (!pool.exists()) {
            return rejected(Rejections.UNKNOWN_POOL);
        } else if (epoch <= ledger.epoch().number()) {
            return rejected(Rejections.BAD_EPOCH);
        }
        return ok(ledger.with(id, pool.withRetiring(epoch)));
    }

    private static Answer<Ledger> mint(Ledger ledger, PoolId id, long blocks) {
        Pool pool = ledger.pool(id);
        if (pool.snapshots().set() == null) {
            return rejected(Rejections.POOL_NOT_IN_SET);
        }
        return ok(ledger.with(id, pool.withBlocks(pool.blocks() + blocks)));
    }

    private static Answer<Ledger> mir(Ledger ledger, Mir mir) {
        if (ledger.protocol() >= Era.CONWAY) {
            return rejected(Rejections.WRONG_ERA);
        }
        QueuedMirs queued = ledger.mirs().getOrElse(mir.account().value(), QueuedMirs.NONE);
        QueuedMirs changed = ledger.protocol() < Era.ALONZO
                ? queued.replacing(mir.pot(), mir.amount())
                : queued.plus(QueuedMirs.of(mir.pot(), mir.amount()));
        return ok(ledger.withMirs(ledger.mirs().put(mir.account(), changed)));
    }

    private static Answer<Ledger> setParams(Ledger ledger, ParamsChange change) {
        if (change.protocol().exists(protocol -> protocol < ledger.protocol())) {
            return rejected(Rejections.BAD_PROTOCOL);
        }
        Params base = ledger.epoch().upcomingParams();
        Params next = new Params(
                change.protocol().getOrElse(base.protocol()),
                change.d().getOrElse(base.d()),
                change.rho().getOrElse(base.rho()),
                change.tau().getOrElse(base.tau()),
                change.k().getOrElse(base.k()),
                change.a0().getOrElse(base.a0()));
        return ok(ledger.withEpoch(ledger.epoch().withNextParams(next)));
    }

    private static Answer<Ledger> registerDrep(Ledger ledger, DrepId id) {
        if (ledger.dreps().contains(id)) {
            return rejected(Rejections.ALREADY_REGISTERED);
        }
        return depositing(ledger.config().drepDeposit(), withActiveDrep(ledger, id));
    }

    private static Answer<Ledger> renewDrep(Ledger ledger, DrepId id) {
        return ledger.dreps().contains(id) ? ok(withActiveDrep(ledger, id)) : rejected(Rejections.NOT_REGISTERED);
    }

    private static Ledger withActiveDrep(Ledger ledger, DrepId id) {
        return ledger.withDreps(ledger.dreps()
                .put(id, new Drep(ledger.epoch().number() + ledger.config().drepActivity(), false)));
    }

    private static Answer<Ledger> propose(Ledger ledger, Propose action) {
        if (ledger.proposals().contains(action.proposal())) {
            return rejected(Rejections.DUPLICATE_PROPOSAL);
        }
        long expiresAfter = ledger.epoch().number() + ledger.config().proposalLifetime();
        Proposal proposal = new Proposal(action.returnTo(), action.payTo(), action.amount(), expiresAfter, false);
        return depositing(
                ledger.config().proposalDeposit(),
                ledger.withProposals(ledger.proposals().put(action.proposal(), proposal)));
    }

    private static Answer<Ledger> ratify(Ledger ledger, ProposalId id) {
        Proposal proposal = ledger.proposals().get(id);
        if (proposal == null) {
            return rejected(Rejections.UNKNOWN_PROPOSAL);
        }
        return ok(ledger.withProposals(ledger.proposals().put(id, proposal.withRatified(true))));
    }

    private static Answer<Ledger> depositing(Lovelace deposit, Ledger next) {
        return spending(deposit, next.withPots(next.pots().plusDeposits(deposit)));
    }

    /** Moves on to the next ledger, if its float can pay for that. */
    private static Answer<Ledger> spending(Lovelace amount, Ledger next) {
        if (!next.pots().floating().covers(amount)) {
            return rejected(Rejections.INSUFFICIENT_FUNDS);
        }
        return ok(next.withPots(next.pots().plusFloat(amount.negated())));
    }
}
