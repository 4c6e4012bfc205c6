package dev.chainstep.properties.boundary;

import dev.chainstep.model.IdMap;
import dev.chainstep.model.Operation;
import dev.chainstep.model.boundary.AccountId;
import dev.chainstep.model.boundary.LedgerAction.Mint;
import dev.chainstep.model.boundary.LedgerAction.RegisterPool;
import dev.chainstep.model.boundary.LedgerAction.RetirePool;
import dev.chainstep.model.boundary.Limits;
import dev.chainstep.model.boundary.Lovelace;
import dev.chainstep.model.boundary.PoolId;
import dev.chainstep.model.boundary.rules.Ledger;
import dev.chainstep.model.boundary.rules.Pool;
import dev.chainstep.model.boundary.rules.PoolParams;
import dev.chainstep.model.boundary.rules.Stake;
import dev.chainstep.properties.Draw;

/** Actions on stake pools. */
final class PoolActions {
    private static final int DELEGATORS_SAMPLED = 8;

    private PoolActions() {}

    /** A new pool, new terms for an old one, or the return of one that has retired. */
    static final class AnnouncePool extends EpochAction {
        @Override
        public Operation generate(Ledger ledger, Draw draw) {
            PoolId id = new PoolId(draw.oneIn(4) ? Picks.fewIds(draw) : Picks.mostlyKnown(ledger.pools(), draw));
            IdMap<Lovelace> delegators = IdMap.empty();
            for (int i = 0; i < DELEGATORS_SAMPLED; i++) {
                AccountId account = Picks.account(ledger, draw);
                Stake stake = ledger.account(account).liveStake();
                if (stake != null && stake.pool().equals(id)) {
                    delegators = delegators.put(account, stake.stake());
                }
            }
            Lovelace typicalReward = PoolTerms.typicalReward(
                    ledger.pots().reserves(), ledger.epoch().params());
            PoolParams terms = PoolTerms.draw(delegators, () -> Picks.account(ledger, draw), typicalReward, draw);
            return new RegisterPool(id, terms.operator(), terms.owners(), terms.pledge(), terms.cost(), terms.margin());
        }
    }

    static final class AnnounceRetirement extends EpochAction {
        @Override
        public Operation generate(Ledger ledger, Draw draw) {
            return new RetirePool(
                    Picks.pool(ledger, draw, Pool::exists), ledger.epoch().number() + draw.among(0, 1, 1, 1, 2, 3));
        }
    }

    /** Without blocks there are no rewards. An epoch's total falls on either side of what is expected. */
    static final class MintBlocks extends EpochAction {
        @Override
        public boolean essential() {
            return true;
        }

        @Override
        public Operation generate(Ledger ledger, Draw draw) {
            double expected = ledger.config().activeSlotCoeff().doubleValue()
                    * ledger.config().slotsPerEpoch();
            long most = Math.min((long) expected / draw.among(1, 3, 3), Limits.MAX_COUNT);
            return new Mint(Picks.pool(ledger, draw, pool -> pool.snapshots().set() != null), draw.between(0, most));
        }
    }
}
