package dev.chainstep.simulator.boundary;

import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Value;
import dev.chainstep.model.boundary.BoundaryConfig;
import dev.chainstep.model.boundary.BoundaryKeys;
import dev.chainstep.model.boundary.GenesisAccount;
import dev.chainstep.model.boundary.GenesisPool;
import dev.chainstep.sut.unit.Batch;
import java.math.BigInteger;
import java.util.List;

/** The first commit of a ledger. */
final class Genesis {
    private Genesis() {}

    static Batch of(BoundaryConfig config) {
        Batch state = new Batch();
        BigInteger held = BigInteger.ZERO;
        for (GenesisAccount account : config.accounts()) {
            write(account, state);
            held = held.add(account.utxo().value());
        }
        config.pools().forEach(pool -> write(pool, state));
        BigInteger deposits = config.keyDeposit()
                .times(config.accounts().size())
                .plus(config.poolDeposit().times(config.pools().size()))
                .value();
        held = held.add(deposits)
                .add(config.reserves().value())
                .add(config.treasury().value())
                .add(config.fees().value());
        Value params = Value.from(config.params());
        return state.put(BoundaryKeys.EPOCH, Value.of(config.epoch()))
                .put(BoundaryKeys.PHASE, Rows.OPEN)
                .put(BoundaryKeys.PARAMS, params)
                .put(BoundaryKeys.PREV_PARAMS, params)
                .put(BoundaryKeys.RESERVES, Value.amount(config.reserves().value()))
                .put(BoundaryKeys.TREASURY, Value.amount(config.treasury().value()))
                .put(BoundaryKeys.FEES, Value.amount(config.fees().value()))
                .put(BoundaryKeys.PREV_FEES, Value.amount(config.fees().value()))
                .put(BoundaryKeys.DEPOSITS, Value.amount(deposits))
                .put(BoundaryKeys.FLOAT, Value.amount(config.maxSupply().value().subtract(held)));
    }

    private static void write(GenesisAccount account, Batch state) {
        // The keys of an account share one array of ids, which counts at a million accounts.
        long[] id = {account.id().value()};
        state.put(BoundaryKeys.REGISTERED.key(id), Value.of(true));
        if (!account.utxo().isZero()) {
            state.put(BoundaryKeys.UTXO.key(id), Value.amount(account.utxo().value()));
        }
        if (account.pool().isDefined()) {
            Value pool = Value.of(account.pool().get().value());
            Value stake = Rows.stake(pool, account.utxo().value());
            state.put(BoundaryKeys.DELEGATION.key(id), pool)
                    .put(BoundaryKeys.ACCOUNT_MARK.key(id), stake)
                    .put(BoundaryKeys.ACCOUNT_SET.key(id), stake)
                    .put(BoundaryKeys.ACCOUNT_GO.key(id), stake);
        }
    }

    private static void write(GenesisPool pool, Batch state) {
        Value params = Rows.pool(pool.operator(), pool.owners(), pool.pledge(), pool.cost(), pool.margin());
        for (KeyPattern copy : List.of(
                BoundaryKeys.POOL_PARAMS, BoundaryKeys.POOL_MARK, BoundaryKeys.POOL_SET, BoundaryKeys.POOL_GO)) {
            state.put(copy.key(pool.id()), params);
        }
        if (pool.prevBlocks() > 0) {
            state.put(BoundaryKeys.PREV_BLOCKS.key(pool.id()), Value.of(pool.prevBlocks()));
        }
    }
}
