package dev.chainstep.model.boundary.rules;

import com.google.common.collect.Iterables;
import dev.chainstep.model.Answer;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.View;
import dev.chainstep.model.boundary.BoundaryConfig;
import dev.chainstep.model.boundary.GenesisAccount;
import dev.chainstep.model.boundary.GenesisPool;
import dev.chainstep.model.boundary.LedgerAction;
import dev.chainstep.model.boundary.Limits;
import dev.chainstep.model.boundary.Lovelace;
import dev.chainstep.model.boundary.Rejections;
import dev.chainstep.model.boundary.UnitRun;
import io.vavr.control.Option;
import java.util.List;

/** The Cardano reward ledger, unsharded. Valid shard counts and crashes change nothing, so it ignores them. */
public final class BoundaryModel implements Model<BoundaryConfig, Ledger> {
    public static final String NAME = "boundary";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Class<BoundaryConfig> configType() {
        return BoundaryConfig.class;
    }

    @Override
    public List<Class<? extends Operation>> operations() {
        return List.of(LedgerAction.class, UnitRun.class);
    }

    @Override
    public List<Outcome> reasons() {
        return Rejections.ALL;
    }

    @Override
    public View<Ledger> view() {
        return BoundaryView.VIEW;
    }

    @Override
    public Ledger initial(BoundaryConfig config) {
        IdMap<Account> accounts = IdMap.empty();
        Lovelace staked = Lovelace.ZERO;
        for (GenesisAccount listed : config.accounts()) {
            Account account = Account.EMPTY
                    .withRegistered(true)
                    .withUtxo(listed.utxo())
                    .withPool(listed.pool().getOrNull());
            accounts = accounts.put(listed.id(), account.withSnapshots(Snapshots.allOf(account.liveStake())));
            staked = staked.plus(listed.utxo());
        }
        IdMap<Pool> pools = IdMap.empty();
        for (GenesisPool listed : config.pools()) {
            PoolParams params =
                    new PoolParams(listed.operator(), listed.owners(), listed.pledge(), listed.cost(), listed.margin());
            pools = pools.put(
                    listed.id(), new Pool(params, null, Snapshots.allOf(params), null, 0, listed.prevBlocks()));
        }
        Lovelace deposits = config.keyDeposit()
                .times(accounts.size())
                .plus(config.poolDeposit().times(pools.size()));
        Lovelace floating = config.maxSupply()
                .minus(config.reserves())
                .minus(config.treasury())
                .minus(config.fees())
                .minus(deposits)
                .minus(staked);
        return new Ledger(
                config,
                Epoch.opening(config.epoch(), config.params(), config.params()),
                new Pots(config.reserves(), config.treasury(), config.fees(), deposits, floating, config.fees()),
                accounts,
                pools,
                IdMap.empty(),
                IdMap.empty(),
                IdMap.empty(),
                IdMap.empty(),
                IdMap.empty());
    }

    @Override
    public Answer<Ledger> apply(Ledger ledger, Operation operation) {
        return operation instanceof UnitRun unit
                ? run(ledger, unit)
                : ActionRules.apply(ledger, (LedgerAction) operation);
    }

    private static Answer<Ledger> run(Ledger ledger, UnitRun unit) {
        if (!isValid(unit.shards()) || !Iterables.all(unit.crashes(), crash -> isValid(crash.shards()))) {
            return Answer.rejected(Rejections.BAD_SHARD_COUNT);
        }
        Epoch now = ledger.epoch();
        int order = unit.epoch() != now.number()
                ? Long.compare(unit.epoch(), now.number())
                : unit.dueIn().compareTo(now.phase());
        if (order != 0) {
            return order < 0 ? Answer.ok(ledger) : Answer.rejected(Rejections.OUT_OF_ORDER);
        }
        return Answer.ok(
                switch (now.phase()) {
                    case OPEN -> RewardUpdate.apply(ledger);
                    case REWARDED -> EpochWrap.apply(ledger);
                    case CLOSED -> EpochStart.apply(ledger);
                });
    }

    private static boolean isValid(Option<Long> shards) {
        return shards.forAll(count -> count > 0 && Limits.MAX_SHARDS % count == 0);
    }
}
