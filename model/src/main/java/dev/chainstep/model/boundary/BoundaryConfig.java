package dev.chainstep.model.boundary;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.numbers.fraction.BigFraction;

/** The ledger at genesis. What the pots, deposits and accounts leave of {@code maxSupply} is the float. */
public record BoundaryConfig(
        long epoch,
        int shards,
        long slotsPerEpoch,
        BigFraction activeSlotCoeff,
        Lovelace maxSupply,
        Lovelace reserves,
        Lovelace treasury,
        Lovelace fees,
        Lovelace keyDeposit,
        Lovelace poolDeposit,
        Lovelace drepDeposit,
        Lovelace proposalDeposit,
        long drepActivity,
        long proposalLifetime,
        Params params,
        List<GenesisAccount> accounts,
        List<GenesisPool> pools) {
    private static final BigFraction FEWEST_BLOCKS = BigFraction.of(5);

    public BoundaryConfig {
        accounts = ImmutableList.copyOf(accounts);
        pools = ImmutableList.copyOf(pools);
        Limits.count("epoch", epoch);
        checkArgument(shards > 0 && Limits.MAX_SHARDS % shards == 0, "shards must divide 256, and %s does not", shards);
        Limits.notNegative("slotsPerEpoch", slotsPerEpoch);
        checkArgument(
                activeSlotCoeff.multiply(slotsPerEpoch).compareTo(FEWEST_BLOCKS) >= 0,
                "activeSlotCoeff * slotsPerEpoch must be 5 or more");
        Limits.notNegative("maxSupply", maxSupply);
        Limits.notNegative("reserves", reserves);
        Limits.notNegative("treasury", treasury);
        Limits.notNegative("fees", fees);
        Limits.notNegative("keyDeposit", keyDeposit);
        Limits.notNegative("poolDeposit", poolDeposit);
        Limits.notNegative("drepDeposit", drepDeposit);
        Limits.notNegative("proposalDeposit", proposalDeposit);
        Limits.count("drepActivity", drepActivity);
        Limits.count("proposalLifetime", proposalLifetime);
        Limits.size("accounts", accounts, Limits.MAX_ACCOUNTS);
        Limits.size("pools", pools, Limits.MAX_POOLS);
        checkIds(accounts, pools);
        checkArgument(!reserves.equals(maxSupply), "reserves must be less than maxSupply");
        Lovelace placed = reserves.plus(treasury)
                .plus(fees)
                .plus(keyDeposit.times(accounts.size()))
                .plus(poolDeposit.times(pools.size()));
        for (GenesisAccount account : accounts) {
            placed = placed.plus(account.utxo());
        }
        checkArgument(
                maxSupply.covers(placed),
                "the float is negative: pots, deposits and accounts hold %s, but maxSupply is %s",
                placed,
                maxSupply);
    }

    private static void checkIds(List<GenesisAccount> accounts, List<GenesisPool> pools) {
        Set<PoolId> listedPools = new HashSet<>();
        for (GenesisPool pool : pools) {
            checkArgument(
                    listedPools.add(pool.id()),
                    "pool %s is listed twice",
                    pool.id().value());
        }
        Set<AccountId> listedAccounts = new HashSet<>();
        for (GenesisAccount account : accounts) {
            long id = account.id().value();
            checkArgument(listedAccounts.add(account.id()), "account %s is listed twice", id);
            account.pool()
                    .forEach(pool -> checkArgument(
                            listedPools.contains(pool),
                            "account %s names pool %s, which is not listed",
                            id,
                            pool.value()));
        }
    }
}
