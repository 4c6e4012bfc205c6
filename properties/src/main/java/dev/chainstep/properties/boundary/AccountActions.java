package dev.chainstep.properties.boundary;

import dev.chainstep.model.IdMap;
import dev.chainstep.model.Operation;
import dev.chainstep.model.boundary.AccountId;
import dev.chainstep.model.boundary.Era;
import dev.chainstep.model.boundary.LedgerAction.Delegate;
import dev.chainstep.model.boundary.LedgerAction.Deregister;
import dev.chainstep.model.boundary.LedgerAction.Mir;
import dev.chainstep.model.boundary.LedgerAction.PayFees;
import dev.chainstep.model.boundary.LedgerAction.Register;
import dev.chainstep.model.boundary.LedgerAction.SetUtxo;
import dev.chainstep.model.boundary.LedgerAction.Withdraw;
import dev.chainstep.model.boundary.MirPot;
import dev.chainstep.model.boundary.rules.Ledger;
import dev.chainstep.model.boundary.rules.Pool;
import dev.chainstep.model.boundary.rules.Pots;
import dev.chainstep.properties.Draw;

/** Actions on accounts and their money. */
final class AccountActions {
    private AccountActions() {}

    /** A new account, one that has left, or one that a pool or a MIR already names. */
    static final class RegisterAccount extends EpochAction {
        @Override
        public Operation generate(Ledger ledger, Draw draw) {
            IdMap<?> awaited = draw.oneIn(2) ? ledger.pending() : ledger.mirs();
            if (!awaited.isEmpty() && draw.oneIn(3)) {
                return new Register(new AccountId(draw.oneOf(awaited).id()));
            }
            return new Register(
                    draw.oneIn(3)
                            ? Picks.anyAccount(draw)
                            : Picks.account(ledger, draw, account -> !account.registered()));
        }
    }

    static final class DeregisterAccount extends EpochAction {
        @Override
        public Operation generate(Ledger ledger, Draw draw) {
            return new Deregister(Picks.account(
                    ledger,
                    draw,
                    account -> account.registered() && account.rewards().isZero()));
        }
    }

    static final class DelegateStake extends EpochAction {
        @Override
        public Operation generate(Ledger ledger, Draw draw) {
            boolean moving = draw.oneIn(2);
            return new Delegate(
                    Picks.account(ledger, draw, account -> account.registered() && (moving || account.pool() == null)),
                    Picks.pool(ledger, draw, Pool::exists));
        }
    }

    static final class MoveFunds extends EpochAction {
        @Override
        public Operation generate(Ledger ledger, Draw draw) {
            AccountId id = Picks.account(ledger, draw);
            return new SetUtxo(
                    id,
                    Amounts.against(
                            ledger.pots().floating().plus(ledger.account(id).utxo()), draw));
        }
    }

    static final class WithdrawRewards extends EpochAction {
        @Override
        public Operation generate(Ledger ledger, Draw draw) {
            return new Withdraw(
                    Picks.account(ledger, draw, account -> !account.rewards().isZero()));
        }
    }

    static final class SpendOnFees extends EpochAction {
        @Override
        public Operation generate(Ledger ledger, Draw draw) {
            return new PayFees(Amounts.against(ledger.pots().floating(), draw));
        }
    }

    /** Often for an account that has one queued, and sometimes for all that the pot holds. */
    static final class QueueMir extends EpochAction {
        @Override
        boolean fits(Ledger ledger) {
            return ledger.protocol() < Era.CONWAY;
        }

        @Override
        public Operation generate(Ledger ledger, Draw draw) {
            AccountId account = ledger.mirs().isEmpty() || draw.oneIn(2)
                    ? Picks.account(ledger, draw)
                    : new AccountId(draw.oneOf(ledger.mirs()).id());
            MirPot pot = draw.oneOf(MirPot.class);
            Pots pots = Forecast.potsAtClose(ledger);
            return new Mir(
                    account, pot, Amounts.against(pot == MirPot.RESERVES ? pots.reserves() : pots.treasury(), draw));
        }
    }
}
