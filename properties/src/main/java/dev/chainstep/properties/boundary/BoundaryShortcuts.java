package dev.chainstep.properties.boundary;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.chainstep.model.Answer;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.Operation;
import dev.chainstep.model.boundary.AccountId;
import dev.chainstep.model.boundary.BoundaryConfig;
import dev.chainstep.model.boundary.EpochPhase;
import dev.chainstep.model.boundary.GenesisAccount;
import dev.chainstep.model.boundary.GenesisPool;
import dev.chainstep.model.boundary.LedgerAction.RetirePool;
import dev.chainstep.model.boundary.Params;
import dev.chainstep.model.boundary.PoolId;
import dev.chainstep.model.boundary.UnitRun;
import dev.chainstep.model.boundary.rules.Account;
import dev.chainstep.model.boundary.rules.BoundaryModel;
import dev.chainstep.model.boundary.rules.Ledger;
import dev.chainstep.model.boundary.rules.Pool;
import dev.chainstep.model.boundary.rules.PoolParams;
import dev.chainstep.model.boundary.rules.Pots;
import dev.chainstep.model.boundary.rules.Stake;
import dev.chainstep.properties.Shortcuts;
import io.vavr.control.Option;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes whole epochs out of a failing trace. Dropping their steps is not enough, since each unit names its epoch. */
final class BoundaryShortcuts implements Shortcuts<BoundaryConfig> {
    private static final BoundaryModel MODEL = new BoundaryModel();

    @Override
    public List<Supplier<Trace<BoundaryConfig>>> from(Trace<BoundaryConfig> failing) {
        List<Operation> operations = failing.operations();
        Deque<Supplier<Trace<BoundaryConfig>>> lateStarts = new ArrayDeque<>();
        List<Supplier<Trace<BoundaryConfig>>> merges = new ArrayList<>();
        Ledger ledger = MODEL.initial(failing.config());
        for (int done = 1; done < operations.size(); done++) {
            Ledger before = ledger;
            Ledger now = MODEL.apply(before, operations.get(done - 1)) instanceof Answer.Exactly<Ledger> answer
                    ? answer.nextOr(before)
                    : before;
            List<Operation> rest = operations.subList(done, operations.size());
            if (now.epoch().number() != before.epoch().number()) {
                lateStarts.addFirst(() -> new Trace<>(asRewarded(now), rest));
                merges.add(() -> withoutBoundary(failing, before.epoch().number()));
            }
            if (now.epoch().phase() == EpochPhase.OPEN
                    && (before.epoch().phase() == EpochPhase.CLOSED
                            || now.epoch().number() == failing.config().epoch())) {
                lateStarts.addFirst(() -> new Trace<>(asLive(now), rest));
            }
            ledger = now;
        }
        return ImmutableList.copyOf(Iterables.concat(lateStarts, merges));
    }

    /** A genesis with the ledger's present accounts, pools and parameters. */
    private static BoundaryConfig asLive(Ledger ledger) {
        return genesis(ledger, ledger.epoch().params(), Account::liveStake, Pool::params);
    }

    /** A genesis whose first RUPD sees what the ledger's next one would. */
    private static BoundaryConfig asRewarded(Ledger ledger) {
        return genesis(
                ledger,
                ledger.epoch().prevParams(),
                account -> account.snapshots().go(),
                pool -> pool.snapshots().go());
    }

    private static BoundaryConfig genesis(
            Ledger ledger,
            Params params,
            Function<Account, @Nullable Stake> stakeOf,
            Function<Pool, @Nullable PoolParams> termsOf) {
        List<GenesisPool> pools = new ArrayList<>();
        for (IdMap.Entry<Pool> pool : ledger.pools()) {
            PoolParams terms = termsOf.apply(pool.value());
            if (terms != null) {
                pools.add(new GenesisPool(
                        new PoolId(pool.id()),
                        terms.operator(),
                        terms.owners(),
                        terms.pledge(),
                        terms.cost(),
                        terms.margin(),
                        pool.value().prevBlocks()));
            }
        }
        List<GenesisAccount> accounts = new ArrayList<>();
        for (IdMap.Entry<Account> account : ledger.accounts()) {
            AccountId id = new AccountId(account.id());
            Stake stake = stakeOf.apply(account.value());
            if (stake != null && termsOf.apply(ledger.pool(stake.pool())) != null) {
                accounts.add(new GenesisAccount(id, stake.stake(), Option.of(stake.pool())));
            } else if (account.value().registered()) {
                accounts.add(new GenesisAccount(id, account.value().utxo(), Option.none()));
            }
        }
        BoundaryConfig old = ledger.config();
        Pots pots = ledger.pots();
        return new BoundaryConfig(
                ledger.epoch().number(),
                old.shards(),
                old.slotsPerEpoch(),
                old.activeSlotCoeff(),
                old.maxSupply(),
                pots.reserves(),
                pots.treasury(),
                pots.prevFees(),
                old.keyDeposit(),
                old.poolDeposit(),
                old.drepDeposit(),
                old.proposalDeposit(),
                old.drepActivity(),
                old.proposalLifetime(),
                params,
                accounts,
                pools);
    }

    /** Makes one epoch of this one and the next. */
    private static Trace<BoundaryConfig> withoutBoundary(Trace<BoundaryConfig> trace, long epoch) {
        List<Operation> operations = new ArrayList<>();
        for (Operation operation : trace.operations()) {
            if (operation instanceof UnitRun unit && unit.epoch() > epoch) {
                operations.add(UnitRun.of(unit.dueIn(), unit.epoch() - 1, unit.shards(), unit.crashes()));
            } else if (operation instanceof RetirePool retire && retire.epoch() > epoch + 1) {
                operations.add(new RetirePool(retire.pool(), retire.epoch() - 1));
            } else if (!(operation instanceof UnitRun unit && unit.epoch() == epoch)) {
                operations.add(operation);
            }
        }
        return new Trace<>(trace.config(), operations);
    }
}
