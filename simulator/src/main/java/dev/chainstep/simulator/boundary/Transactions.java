package dev.chainstep.simulator.boundary;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.chainstep.model.Key;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.Value;
import dev.chainstep.model.boundary.AccountId;
import dev.chainstep.model.boundary.BoundaryConfig;
import dev.chainstep.model.boundary.BoundaryKeys;
import dev.chainstep.model.boundary.DrepId;
import dev.chainstep.model.boundary.Era;
import dev.chainstep.model.boundary.LedgerAction;
import dev.chainstep.model.boundary.LedgerAction.Delegate;
import dev.chainstep.model.boundary.LedgerAction.Deregister;
import dev.chainstep.model.boundary.LedgerAction.Mint;
import dev.chainstep.model.boundary.LedgerAction.Mir;
import dev.chainstep.model.boundary.LedgerAction.PayFees;
import dev.chainstep.model.boundary.LedgerAction.Propose;
import dev.chainstep.model.boundary.LedgerAction.Ratify;
import dev.chainstep.model.boundary.LedgerAction.Register;
import dev.chainstep.model.boundary.LedgerAction.RegisterDrep;
import dev.chainstep.model.boundary.LedgerAction.RegisterPool;
import dev.chainstep.model.boundary.LedgerAction.RenewDrep;
import dev.chainstep.model.boundary.LedgerAction.RetirePool;
import dev.chainstep.model.boundary.LedgerAction.SetParams;
import dev.chainstep.model.boundary.LedgerAction.SetUtxo;
import dev.chainstep.model.boundary.LedgerAction.Withdraw;
import dev.chainstep.model.boundary.Lovelace;
import dev.chainstep.model.boundary.MirPot;
import dev.chainstep.model.boundary.ParamsChange;
import dev.chainstep.model.boundary.PoolId;
import dev.chainstep.model.boundary.Rejections;
import dev.chainstep.sut.unit.Store;
import java.math.BigInteger;
import java.util.Map;
import java.util.Set;

/** Validates and applies one action of a user. Its writes are committed only if it is accepted. */
final class Transactions {
    private final BoundaryConfig config;
    private final Set<Fault> faults;
    private final Draft state;

    Transactions(BoundaryConfig config, Store store, Set<Fault> faults) {
        this.config = config;
        this.faults = faults;
        state = new Draft(store);
    }

    Outcome execute(LedgerAction action) {
        Outcome outcome = state.required(BoundaryKeys.PHASE).equals(Rows.CLOSED)
                ? Rejections.BOUNDARY_IN_PROGRESS
                : dispatch(action);
        if (outcome.isOk()) {
            state.commit();
        }
        return outcome;
    }

    private Outcome dispatch(LedgerAction action) {
        if (action instanceof Register register) {
            return register(register.account());
        } else if (action instanceof Deregister deregister) {
            return deregister(deregister.account());
        } else if (action instanceof Delegate delegate) {
            return delegate(delegate);
        } else if (action instanceof SetUtxo set) {
            Key utxo = BoundaryKeys.UTXO.key(set.account());
            BigInteger more = set.amount().value().subtract(state.amount(utxo));
            state.credit(utxo, more);
            return spend(more);
        } else if (action instanceof Withdraw withdraw) {
            return withdraw(withdraw.account());
        } else if (action instanceof PayFees fees) {
            return payInto(BoundaryKeys.FEES, fees.amount());
        } else if (action instanceof RegisterPool pool) {
            return registerPool(pool);
        } else if (action instanceof RetirePool retire) {
            return retirePool(retire);
        } else if (action instanceof Mint mint) {
            return mint(mint);
        } else if (action instanceof Mir mir) {
            return queue(mir);
        } else if (action instanceof SetParams set) {
            return stage(set.params());
        }
        return protocol() >= Era.CONWAY ? govern(action) : Rejections.WRONG_ERA;
    }

    private Outcome register(AccountId account) {
        if (isRegistered(account)) {
            return Rejections.ALREADY_REGISTERED;
        }
        state.put(BoundaryKeys.REGISTERED.key(account), Value.of(true));
        return payInto(BoundaryKeys.DEPOSITS, config.keyDeposit());
    }

    private Outcome deregister(AccountId account) {
        if (!isRegistered(account)) {
            return Rejections.NOT_REGISTERED;
        } else if (state.has(BoundaryKeys.REWARDS.key(account))) {
            return Rejections.NONZERO_REWARDS;
        }
        state.delete(BoundaryKeys.REGISTERED.key(account));
        state.delete(BoundaryKeys.DELEGATION.key(account));
        state.drain(BoundaryKeys.DEPOSITS, config.keyDeposit().value());
        state.fill(BoundaryKeys.FLOAT, config.keyDeposit().value());
        return Outcome.OK;
    }

    private Outcome delegate(Delegate action) {
        if (!isRegistered(action.account())) {
            return Rejections.NOT_REGISTERED;
        }
        state.put(
                BoundaryKeys.DELEGATION.key(action.account()),
                Value.of(action.pool().value()));
        return exists(action.pool()) ? Outcome.OK : Rejections.UNKNOWN_POOL;
    }

    private Outcome withdraw(AccountId account) {
        Key rewards = BoundaryKeys.REWARDS.key(account);
        state.credit(BoundaryKeys.UTXO.key(account), state.amount(rewards));
        state.delete(rewards);
        return isRegistered(account) ? Outcome.OK : Rejections.NOT_REGISTERED;
    }

    private Outcome registerPool(RegisterPool action) {
        Value params = Rows.pool(action.operator(), action.owners(), action.pledge(), action.cost(), action.margin());
        if (!exists(action.pool())) {
            state.put(BoundaryKeys.POOL_PARAMS.key(action.pool()), params);
            return payInto(BoundaryKeys.DEPOSITS, config.poolDeposit());
        }
        state.put(BoundaryKeys.POOL_FUTURE.key(action.pool()), params);
        state.delete(BoundaryKeys.RETIRING.key(action.pool()));
        return Outcome.OK;
    }

    private Outcome retirePool(RetirePool action) {
        if (!exists(action.pool())) {
            return Rejections.UNKNOWN_POOL;
        }
        state.put(BoundaryKeys.RETIRING.key(action.pool()), Value.of(action.epoch()));
        return action.epoch() > epoch() ? Outcome.OK : Rejections.BAD_EPOCH;
    }

    private Outcome mint(Mint action) {
        Key blocks = BoundaryKeys.BLOCKS.key(action.pool());
        if (action.blocks() > 0) {
            state.put(blocks, Value.of(state.amount(blocks).longValueExact() + action.blocks()));
        }
        return state.has(BoundaryKeys.POOL_SET.key(action.pool())) ? Outcome.OK : Rejections.POOL_NOT_IN_SET;
    }

    private Outcome queue(Mir mir) {
        Key queued = (mir.pot() == MirPot.RESERVES ? BoundaryKeys.MIR_RESERVES : BoundaryKeys.MIR_TREASURY)
                .key(mir.account());
        if (protocol() < Era.ALONZO && !faults.contains(Fault.MIR_ALWAYS_ADDS)) {
            state.delete(queued);
        }
        state.credit(queued, mir.amount().value());
        return protocol() < Era.CONWAY ? Outcome.OK : Rejections.WRONG_ERA;
    }

    private Outcome stage(ParamsChange change) {
        if (change.protocol().isDefined() && change.protocol().get() < protocol()) {
            return Rejections.BAD_PROTOCOL;
        }
        Value base =
                state.required(state.has(BoundaryKeys.NEXT_PARAMS) ? BoundaryKeys.NEXT_PARAMS : BoundaryKeys.PARAMS);
        Map<String, Value> given = Maps.filterValues(Value.from(change).asObject(), field -> field != Value.Null.NULL);
        state.put(BoundaryKeys.NEXT_PARAMS, Rows.replacing(base, given));
        return Outcome.OK;
    }

    private Outcome govern(LedgerAction action) {
        if (action instanceof RegisterDrep register) {
            return activate(register.drep())
                    ? Rejections.ALREADY_REGISTERED
                    : payInto(BoundaryKeys.DEPOSITS, config.drepDeposit());
        } else if (action instanceof RenewDrep renew) {
            return activate(renew.drep()) ? Outcome.OK : Rejections.NOT_REGISTERED;
        } else if (action instanceof Propose propose) {
            return propose(propose);
        }
        Key key = BoundaryKeys.PROPOSAL.key(((Ratify) action).proposal());
        Value proposal = state.get(key);
        if (proposal == null) {
            return Rejections.UNKNOWN_PROPOSAL;
        }
        state.put(key, Rows.replacing(proposal, ImmutableMap.of("ratified", Value.of(true))));
        return Outcome.OK;
    }

    /** Starts a DRep's term, and tells whether it was registered before. */
    private boolean activate(DrepId drep) {
        Key key = BoundaryKeys.DREP.key(drep);
        boolean known = state.has(key);
        state.put(key, Rows.drep(epoch() + config.drepActivity(), false));
        return known;
    }

    private Outcome propose(Propose action) {
        Key key = BoundaryKeys.PROPOSAL.key(action.proposal());
        if (state.has(key)) {
            return Rejections.DUPLICATE_PROPOSAL;
        }
        state.put(
                key,
                Value.object(ImmutableMap.of(
                        "returnTo", Value.of(action.returnTo().value()),
                        "payTo", Value.of(action.payTo().value()),
                        "amount", Value.amount(action.amount().value()),
                        "expiresAfter", Value.of(epoch() + config.proposalLifetime()),
                        "ratified", Value.of(false))));
        return payInto(BoundaryKeys.DEPOSITS, config.proposalDeposit());
    }

    private Outcome payInto(Key pot, Lovelace amount) {
        state.fill(pot, amount.value());
        return spend(amount.value());
    }

    private Outcome spend(BigInteger amount) {
        state.drain(BoundaryKeys.FLOAT, amount);
        return state.amount(BoundaryKeys.FLOAT).signum() < 0 ? Rejections.INSUFFICIENT_FUNDS : Outcome.OK;
    }

    private boolean isRegistered(AccountId account) {
        return state.has(BoundaryKeys.REGISTERED.key(account));
    }

    private boolean exists(PoolId pool) {
        return state.has(BoundaryKeys.POOL_PARAMS.key(pool));
    }

    private long epoch() {
        return state.required(BoundaryKeys.EPOCH).asLong();
    }

    private long protocol() {
        return state.required(BoundaryKeys.PARAMS).field("protocol").asLong();
    }
}
