package dev.chainstep.simulator.boundary;

import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Value;
import dev.chainstep.model.boundary.BoundaryConfig;
import dev.chainstep.model.boundary.GenesisAccount;
import dev.chainstep.model.boundary.GenesisPool;
import dev.chainstep.model.boundary.Keys;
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
        return state.put(Keys.EPOCH, Value.of(config.epoch()))
                .put(Keys.PHASE, Rows.OPEN)
                .put(Keys.PARAMS, params)
                .put(Keys.PREV_PARAMS, params)
                .put(Keys.RESERVES, Value.amount(config.reserves().value()))
                .put(Keys.TREASURY, Value.amount(config.treasury().value()))
                .put(Keys.FEES, Value.amount(config.fees().value()))
                .put(Keys.PREV_FEES, Value.amount(config.fees().value()))
                .put(Keys.DEPOSITS, Value.amount(deposits))
                .put(Keys.FLOAT, Value.amount(config.maxSupply().value().subtract(held)));
    }

    private static void write(GenesisAccount account, Batch state) {
        // The keys of an account share one array of ids, which counts at a million accounts.
        long[] id = {account.id().value()};
        state.put(Keys.REGISTERED.key(id), Value.of(true));
        if (!account.utxo().isZero()) {
            state.put(Keys.UTXO.key(id), Value.amount(account.utxo().value()));
        }
        if (account.pool().isDefined()) {
            Value pool = Value.of(account.pool().get().value());
            Value stake = Rows.stake(pool, account.utxo().value());
            state.put(Keys.DELEGATION.key(id), pool)
                    .put(Keys.ACCOUNT_MARK.key(id), stake)
                    .put(Keys.ACCOUNT_SET.key(id), stake)
                    .put(Keys.ACCOUNT_GO.key(id), stake);
        }
    }

    private static void write(GenesisPool pool, Batch state) {
        Value params = Rows.pool(pool.operator(), pool.owners(), pool.pledge(), pool.cost(), pool.margin());
        for (KeyPattern copy : List.of(Keys.POOL_PARAMS, Keys.POOL_MARK, Keys.POOL_SET, Keys.POOL_GO)) {
            state.put(copy.key(pool.id()), params);
        }
        if (pool.prevBlocks() > 0) {
            state.put(Keys.PREV_BLOCKS.key(pool.id()), Value.of(pool.prevBlocks()));
        }
    }
}
