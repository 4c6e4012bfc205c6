package dev.chainstep.properties.boundary;

import static com.google.common.base.Preconditions.checkArgument;

import dev.chainstep.model.IdMap;
import dev.chainstep.model.boundary.AccountId;
import dev.chainstep.model.boundary.BoundaryConfig;
import dev.chainstep.model.boundary.Era;
import dev.chainstep.model.boundary.GenesisAccount;
import dev.chainstep.model.boundary.GenesisPool;
import dev.chainstep.model.boundary.Limits;
import dev.chainstep.model.boundary.Lovelace;
import dev.chainstep.model.boundary.Params;
import dev.chainstep.model.boundary.PoolId;
import dev.chainstep.model.boundary.rules.PoolParams;
import dev.chainstep.properties.Draw;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Makes genesis ledgers: small and odd ones to search with, and large and realistic ones to measure with. */
public final class LedgerConfigs {
    private static final Lovelace MAINNET_SUPPLY = Lovelace.of(45_000_000_000_000_000L);
    private static final BigFraction MAINNET_ACTIVE_SLOTS = BigFraction.of(1, 20);
    private static final int MAINNET_SLOTS = 432_000;
    private static final int ACCOUNTS_PER_POOL = 333;

    /** From so little that every floor matters to more than a long holds. */
    private static final List<Lovelace> SUPPLIES = List.of(
            Lovelace.of(9_000),
            Lovelace.of(1_000_000),
            Lovelace.of(45_000_000_000L),
            Lovelace.of(45_000_000_000L),
            MAINNET_SUPPLY,
            MAINNET_SUPPLY,
            MAINNET_SUPPLY.times(1_000_000));

    private LedgerConfigs() {}

    /** A ledger of a few accounts and pools, in any era. */
    public static BoundaryConfig draw(Draw draw) {
        Lovelace supply = pinnedOr("maxSupply", draw.oneOf(SUPPLIES), draw);
        Lovelace reserves =
                pinnedOr("reserves", Amounts.upTo(Amounts.part(supply, draw.among(2, 2, 2, 3, 100)), draw), draw);
        Lovelace circulating = supply.minus(reserves);
        Params params = Parameters.draw(draw);
        int slots = draw.among(100, 400, 400, 420, MAINNET_SLOTS);
        int poolCount = draw.among(0, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4);
        List<GenesisAccount> accounts = accounts(
                draw.oneIn(10) ? draw.between(0, 20) : draw.between(2, 6),
                poolCount,
                Amounts.part(circulating, 2),
                draw);
        List<GenesisPool> pools = new ArrayList<>();
        for (int id = 1; id <= poolCount; id++) {
            long blocks = draw.oneIn(8) ? 0 : draw.between(1, Math.max(1, slots / 15 / poolCount));
            pools.add(pool(new PoolId(id), accounts, PoolTerms.typicalReward(reserves, params), blocks, draw));
        }
        Supplier<Lovelace> deposit = () -> Amounts.upTo(Amounts.part(circulating, draw.among(100, 1000)), draw);
        return new BoundaryConfig(
                draw.among(0, 1, 10, 10, 300),
                Picks.shardCount(draw),
                slots,
                MAINNET_ACTIVE_SLOTS,
                supply,
                reserves,
                Amounts.upTo(Amounts.part(circulating, 10), draw),
                Amounts.upTo(Amounts.part(circulating, draw.among(20, 1000)), draw),
                deposit.get(),
                deposit.get(),
                deposit.get(),
                deposit.get(),
                draw.between(0, 3),
                draw.between(0, 3),
                params,
                accounts,
                pools);
    }

    private static Lovelace pinnedOr(String field, Lovelace drawn, Draw draw) {
        return draw.pinned(field)
                .map(value -> new Lovelace(value.asBigInteger()))
                .orElse(drawn);
    }

    private static List<GenesisAccount> accounts(int count, int pools, Lovelace budget, Draw draw) {
        Set<AccountId> ids = new TreeSet<>(Comparator.comparingLong(AccountId::value));
        while (ids.size() < count) {
            ids.add(Picks.anyAccount(draw));
        }
        List<GenesisAccount> accounts = new ArrayList<>();
        for (AccountId id : ids) {
            Lovelace utxo = draw.oneIn(12) ? Lovelace.ZERO : Amounts.upTo(Amounts.part(budget, count), draw);
            accounts.add(new GenesisAccount(
                    id, utxo, Option.when(pools > 0 && !draw.oneIn(8), () -> new PoolId(draw.between(1, pools)))));
        }
        return accounts;
    }

    private static GenesisPool pool(
            PoolId id, List<GenesisAccount> accounts, Lovelace typicalReward, long blocks, Draw draw) {
        IdMap<Lovelace> delegators = IdMap.empty();
        for (GenesisAccount account : accounts) {
            if (account.pool().contains(id)) {
                delegators = delegators.put(account.id(), account.utxo());
            }
        }
        Supplier<AccountId> anyone = () -> accounts.isEmpty() || draw.oneIn(5)
                ? Picks.anyAccount(draw)
                : draw.oneOf(accounts).id();
        PoolParams terms = PoolTerms.draw(delegators, anyone, typicalReward, draw);
        return new GenesisPool(
                id, terms.operator(), terms.owners(), terms.pledge(), terms.cost(), terms.margin(), blocks);
    }

    /**
     * A Babbage ledger with mainnet's parameters and this many accounts, numbered from 0, which all delegate and earn.
     * It has a pool for every 333 accounts, as mainnet roughly does, and 32 shards. It starts in epoch 400.
     */
    public static BoundaryConfig ofSize(int accountCount, long seed) {
        checkArgument(
                accountCount > 0 && accountCount <= Limits.MAX_ACCOUNTS,
                "a ledger has 1 to %s accounts",
                Limits.MAX_ACCOUNTS);
        Draw draw = Draw.seeded(seed);
        int poolCount = Math.max(1, accountCount / ACCOUNTS_PER_POOL);
        long meanStake = 20_000_000_000_000_000L / accountCount;
        List<Option<PoolId>> poolIds = IntStream.range(0, poolCount)
                .mapToObj(id -> Option.of(new PoolId(id)))
                .toList();
        List<GenesisAccount> accounts = new ArrayList<>(accountCount);
        for (int id = 0; id < accountCount; id++) {
            accounts.add(new GenesisAccount(
                    new AccountId(id),
                    Lovelace.of(draw.between(meanStake / 2, meanStake * 3 / 2)),
                    poolIds.get(id % poolCount)));
        }
        List<GenesisPool> pools = new ArrayList<>(poolCount);
        for (int id = 0; id < poolCount; id++) {
            GenesisAccount owner = accounts.get(id);
            long blocks = Math.max(1, MAINNET_SLOTS / 20 / poolCount);
            pools.add(new GenesisPool(
                    new PoolId(id),
                    owner.id(),
                    List.of(owner.id()),
                    Amounts.part(owner.utxo(), 2),
                    Lovelace.of(340_000_000),
                    BigFraction.of(draw.between(0, 5), 100),
                    blocks));
        }
        return new BoundaryConfig(
                400,
                32,
                MAINNET_SLOTS,
                MAINNET_ACTIVE_SLOTS,
                MAINNET_SUPPLY,
                Lovelace.of(9_000_000_000_000_000L),
                Lovelace.of(1_200_000_000_000_000L),
                Lovelace.of(100_000_000_000L),
                Lovelace.of(2_000_000),
                Lovelace.of(500_000_000),
                Lovelace.of(500_000_000),
                Lovelace.of(100_000_000_000L),
                20,
                6,
                new Params(
                        Era.BABBAGE,
                        BigFraction.ZERO,
                        BigFraction.of(3, 1000),
                        BigFraction.of(1, 5),
                        500,
                        BigFraction.of(3, 10)),
                accounts,
                pools);
    }
}
