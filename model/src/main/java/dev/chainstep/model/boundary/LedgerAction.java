package dev.chainstep.model.boundary;

import com.google.common.collect.ImmutableList;
import dev.chainstep.model.Operation;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/** What users do during an epoch. All of it is rejected between EWRAP and ESTART. */
public sealed interface LedgerAction extends Operation {
    record Register(AccountId account) implements LedgerAction {}

    record Deregister(AccountId account) implements LedgerAction {}

    record Delegate(AccountId account, PoolId pool) implements LedgerAction {}

    /** Sets the money in an account's outputs. The float covers the difference. */
    record SetUtxo(AccountId account, Lovelace amount) implements LedgerAction {
        public SetUtxo {
            Limits.notNegative("amount", amount);
        }
    }

    /** Moves all of an account's rewards to its outputs. */
    record Withdraw(AccountId account) implements LedgerAction {}

    record PayFees(Lovelace amount) implements LedgerAction {
        public PayFees {
            Limits.notNegative("amount", amount);
        }
    }

    /** Registers a new pool, or gives an existing one new parameters from the next epoch on. */
    record RegisterPool(
            PoolId pool, AccountId operator, List<AccountId> owners, Lovelace pledge, Lovelace cost, BigFraction margin)
            implements LedgerAction {
        public RegisterPool {
            owners = ImmutableList.copyOf(owners);
            Limits.pool(owners, pledge, cost, margin);
        }
    }

    /** Announces the first epoch without the pool. */
    record RetirePool(PoolId pool, long epoch) implements LedgerAction {
        public RetirePool {
            Limits.notNegative("epoch", epoch);
        }
    }

    record Mint(PoolId pool, long blocks) implements LedgerAction {
        public Mint {
            Limits.count("blocks", blocks);
        }
    }

    /** Queues an instantaneous reward, which EWRAP pays. */
    record Mir(AccountId account, MirPot pot, Lovelace amount) implements LedgerAction {
        public Mir {
            Limits.notNegative("amount", amount);
        }
    }

    /** Stages parameters for the next epoch. */
    record SetParams(ParamsChange params) implements LedgerAction {}

    record RegisterDrep(DrepId drep) implements LedgerAction {}

    record RenewDrep(DrepId drep) implements LedgerAction {}

    /** Proposes a treasury withdrawal. An amount of 0 stands for any other kind of proposal. */
    record Propose(ProposalId proposal, AccountId returnTo, AccountId payTo, Lovelace amount) implements LedgerAction {
        public Propose {
            Limits.notNegative("amount", amount);
        }
    }

    record Ratify(ProposalId proposal) implements LedgerAction {}
}
