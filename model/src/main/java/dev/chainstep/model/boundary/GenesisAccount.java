package dev.chainstep.model.boundary;

import io.vavr.control.Option;

/** An account that starts registered. */
public record GenesisAccount(AccountId id, Lovelace utxo, Option<PoolId> pool) {
    public GenesisAccount {
        Limits.notNegative("utxo", utxo);
    }
}
