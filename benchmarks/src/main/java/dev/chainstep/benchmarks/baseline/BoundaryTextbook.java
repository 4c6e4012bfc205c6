package dev.chainstep.benchmarks.baseline;

import static net.jqwik.api.Combinators.combine;

import dev.chainstep.model.Operation;
import dev.chainstep.model.boundary.AccountId;
import dev.chainstep.model.boundary.BoundaryConfig;
import dev.chainstep.model.boundary.DrepId;
import dev.chainstep.model.boundary.EpochPhase;
import dev.chainstep.model.boundary.Era;
import dev.chainstep.model.boundary.GenesisAccount;
import dev.chainstep.model.boundary.GenesisPool;
import dev.chainstep.model.boundary.LedgerAction;
import dev.chainstep.model.boundary.Limits;
import dev.chainstep.model.boundary.Lovelace;
import dev.chainstep.model.boundary.MirPot;
import dev.chainstep.model.boundary.Params;
import dev.chainstep.model.boundary.ParamsChange;
import dev.chainstep.model.boundary.PlannedCrash;
import dev.chainstep.model.boundary.PoolId;
import dev.chainstep.model.boundary.ProposalId;
import dev.chainstep.model.boundary.UnitRun;
import dev.chainstep.model.boundary.rules.Ledger;
import io.vavr.control.Option;
import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import org.apache.commons.numbers.fraction.BigFraction;

/** User actions on a few accounts and pools, and the unit that is due, with any shard count and up to two crashes. */
public final class BoundaryTextbook extends Textbook<BoundaryConfig, Ledger> {
    /** Spread over the key space, so that they fall into different shards. */
    private static final List<AccountId> ACCOUNTS =
            LongStream.of(1, 2, 40, 100, 130, 200, 255).mapToObj(AccountId::new).toList();

    public BoundaryTextbook() {
        action(20, ledger -> units(ledger.epoch().phase(), ledger.epoch().number()));
        action(
                3,
                ledger -> combine(Arbitraries.of(EpochPhase.class), between(-1, 1))
                        .flatAs((phase, offset) ->
                                units(phase, Math.max(0, ledger.epoch().number() + offset))));
        user(5, ledger -> accounts().map(LedgerAction.Register::new));
        user(5, ledger -> accounts().map(LedgerAction.Deregister::new));
        user(6, ledger -> combine(accounts(), pools()).as(LedgerAction.Delegate::new));
        user(5, ledger -> combine(accounts(), amounts(1_000_000)).as(LedgerAction.SetUtxo::new));
        user(4, ledger -> accounts().map(LedgerAction.Withdraw::new));
        user(3, ledger -> amounts(10_000).map(LedgerAction.PayFees::new));
        user(
                5,
                ledger -> pools().flatMap(BoundaryTextbook::terms)
                        .map(pool -> new LedgerAction.RegisterPool(
                                pool.id(), pool.operator(), pool.owners(), pool.pledge(), pool.cost(), pool.margin())));
        user(
                3,
                ledger -> combine(
                                pools(),
                                between(ledger.epoch().number(), ledger.epoch().number() + 2))
                        .as(LedgerAction.RetirePool::new));
        user(14, ledger -> combine(pools(), between(1, 10)).as(LedgerAction.Mint::new));
        user(
                2,
                ledger -> Arbitraries.integers()
                        .between(ledger.protocol(), Math.min(Limits.MAX_PROTOCOL, ledger.protocol() + 2))
                        .map(protocol -> new LedgerAction.SetParams(ParamsChange.ofProtocol(protocol))));
        user(
                2,
                ledger -> params().map(next -> new LedgerAction.SetParams(new ParamsChange(
                        Option.none(),
                        Option.of(next.d()),
                        Option.of(next.rho()),
                        Option.of(next.tau()),
                        Option.of(next.k()),
                        Option.of(next.a0())))));
        action(
                6,
                ledger -> ledger.protocol() < Era.CONWAY,
                ledger -> combine(accounts(), Arbitraries.of(MirPot.class), amounts(10_000))
                        .as(LedgerAction.Mir::new));
        action(
                14,
                ledger -> ledger.protocol() >= Era.CONWAY,
                ledger -> Arbitraries.<Operation>oneOf(
                        between(1, 3).map(DrepId::new).map(LedgerAction.RegisterDrep::new),
                        between(1, 3).map(DrepId::new).map(LedgerAction.RenewDrep::new),
                        combine(between(1, 4).map(ProposalId::new), accounts(), accounts(), amounts(10_000))
                                .as(LedgerAction.Propose::new),
                        between(1, 4).map(ProposalId::new).map(LedgerAction.Ratify::new)));
    }

    @Override
    Arbitrary<BoundaryConfig> configs() {
        Arbitrary<List<GenesisAccount>> accounts = combine(accounts(), amounts(1_000_000), between(1, 2))
                .as((id, utxo, pool) -> new GenesisAccount(id, utxo, Option.of(new PoolId(pool))))
                .list()
                .ofMinSize(2)
                .ofMaxSize(6)
                .uniqueElements(GenesisAccount::id);
        Arbitrary<List<GenesisPool>> pools =
                combine(terms(new PoolId(1)), terms(new PoolId(2))).as(List::of);
        return combine(
                        between(0, 10),
                        shardCounts(),
                        amounts(100_000),
                        amounts(1_000),
                        between(0, 3),
                        params(),
                        accounts,
                        pools)
                .as((epoch, shards, pot, deposit, lifetime, params, genesisAccounts, genesisPools) ->
                        new BoundaryConfig(
                                epoch,
                                shards.intValue(),
                                400,
                                BigFraction.of(1, 20),
                                Lovelace.of(20_000_000),
                                Lovelace.of(10_000_000),
                                pot,
                                pot,
                                deposit,
                                deposit,
                                deposit,
                                deposit,
                                lifetime,
                                lifetime,
                                params,
                                genesisAccounts,
                                genesisPools));
    }

    private void user(int weight, Function<Ledger, Arbitrary<? extends Operation>> operations) {
        action(weight, ledger -> ledger.epoch().phase() != EpochPhase.CLOSED, operations);
    }

    private static Arbitrary<UnitRun> units(EpochPhase phase, long epoch) {
        return shardCounts().flatMap(shards -> {
            Arbitrary<PlannedCrash> points = Arbitraries.oneOf(
                    combine(Arbitraries.of(PlannedCrash.After.class), between(0, shards - 1))
                            .as((after, shard) ->
                                    after.isPerShard() ? PlannedCrash.after(after, shard) : PlannedCrash.after(after)),
                    between(1, 2 * shards + 2).map(PlannedCrash::afterCommit));
            return combine(points, shardCounts().optional(0.3).map(Option::ofOptional))
                    .as(PlannedCrash::restartingWith)
                    .list()
                    .ofMaxSize(2)
                    .map(crashes -> UnitRun.of(phase, epoch, Option.of(shards), crashes));
        });
    }

    private static Arbitrary<GenesisPool> terms(PoolId id) {
        Arbitrary<List<AccountId>> owners = accounts()
                .list()
                .ofMaxSize(3)
                .map(drawn -> ACCOUNTS.stream().filter(drawn::contains).toList());
        return combine(
                        Arbitraries.just(id),
                        accounts(),
                        owners,
                        amounts(1_000_000),
                        amounts(1_000),
                        shares(),
                        between(0, 10))
                .as(GenesisPool::new);
    }

    private static Arbitrary<Params> params() {
        return combine(
                        Arbitraries.integers().between(Limits.MIN_PROTOCOL, Limits.MAX_PROTOCOL),
                        shares(),
                        between(1, 50).map(thousandths -> BigFraction.of(thousandths, 1000)),
                        shares(),
                        between(1, 10),
                        shares())
                .as(Params::new);
    }

    private static Arbitrary<Long> shardCounts() {
        return mostly(between(0, 3), between(0, 8)).map(exponent -> 1L << exponent);
    }

    private static Arbitrary<BigFraction> shares() {
        return between(0, 10).map(tenths -> BigFraction.of(tenths, 10));
    }

    private static Arbitrary<Lovelace> amounts(long most) {
        return between(0, most).map(Lovelace::of);
    }

    private static Arbitrary<AccountId> accounts() {
        return Arbitraries.of(ACCOUNTS);
    }

    private static Arbitrary<PoolId> pools() {
        return between(1, 3).map(PoolId::new);
    }
}
