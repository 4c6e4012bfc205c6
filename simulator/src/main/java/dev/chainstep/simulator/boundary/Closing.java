package dev.chainstep.simulator.boundary;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import dev.chainstep.model.Key;
import dev.chainstep.model.Value;
import dev.chainstep.model.boundary.BoundaryKeys;
import dev.chainstep.sut.unit.Store;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The global pass of EWRAP: pots, MIRs, retiring pools, proposals and DReps, in that order. */
final class Closing {
    private static final List<String> TOTALS =
            List.of("paid", "unspendable", "returned", "mirs", "refunded", "unclaimed", "withdrawn");
    private static final Value ENACTED = Value.of("enacted");
    private static final Value DROPPED = Value.of("dropped");

    private final LedgerUnit.Job job;
    private final Store stored;
    private final Draft state;
    private final Draft rows;
    private final Map<String, Value> end = new LinkedHashMap<>();

    Closing(LedgerUnit.Job job, Draft state, Draft rows) {
        this.job = job;
        this.state = state;
        this.rows = rows;
        stored = job.stores().state();
        TOTALS.forEach(total -> end.put(total, Value.amount(0)));
    }

    void close(BigInteger paid, BigInteger unspendable) {
        count("paid", paid);
        count("unspendable", unspendable);
        Value afterShards = Value.object(end);
        settlePots(paid, unspendable);
        settleMirs();
        stored.scan("pool", this::refundIfRetiring);
        boolean somethingToVoteOn = settleProposals();
        stored.scan("drep", (key, drep) -> {
            long expiry = drep.field("expiry").asLong() + (somethingToVoteOn ? 0 : 1);
            state.put(key, Rows.drep(expiry, expiry <= job.epoch()));
        });
        Value totals = Value.object(end);
        rows.put(
                BoundaryKeys.LOG_END.key(job.epoch()),
                job.faults().contains(Fault.STALE_END_LOG) ? afterShards : totals);
        state.put(BoundaryKeys.END, totals);
        state.put(BoundaryKeys.PHASE, Rows.CLOSED);
    }

    private void settlePots(BigInteger paid, BigInteger unspendable) {
        Value incentives = state.required(BoundaryKeys.INCENTIVES);
        BigInteger returned =
                incentives.field("available").asBigInteger().subtract(paid).subtract(unspendable);
        count("returned", returned);
        state.fill(
                BoundaryKeys.RESERVES,
                returned.subtract(incentives.field("deltaR1").asBigInteger()));
        state.fill(
                BoundaryKeys.TREASURY,
                incentives.field("treasuryCut").asBigInteger().add(unspendable));
        state.drain(BoundaryKeys.FEES, state.amount(BoundaryKeys.PREV_FEES));
        state.put(BoundaryKeys.PREV_FEES, Value.amount(0));
    }

    private void settleMirs() {
        Map<Key, BigInteger> payable = new LinkedHashMap<>();
        Map<Key, BigInteger> drawn = new LinkedHashMap<>(
                ImmutableMap.of(BoundaryKeys.RESERVES, BigInteger.ZERO, BoundaryKeys.TREASURY, BigInteger.ZERO));
        stored.scan("mir", (key, amount) -> {
            state.delete(key);
            if (isRegistered(key.id(0))) {
                payable.merge(BoundaryKeys.REWARDS.key(key.id(0)), amount.asBigInteger(), BigInteger::add);
                drawn.merge(
                        key.pattern() == BoundaryKeys.MIR_RESERVES ? BoundaryKeys.RESERVES : BoundaryKeys.TREASURY,
                        amount.asBigInteger(),
                        BigInteger::add);
            }
        });
        if (Iterables.all(drawn.entrySet(), pot -> state.covers(pot.getKey(), pot.getValue()))) {
            payable.forEach(state::credit);
            drawn.forEach((pot, amount) -> {
                state.drain(pot, amount);
                count("mirs", amount);
            });
        }
    }

    private void refundIfRetiring(Key key, Value value) {
        if (key.pattern() == BoundaryKeys.RETIRING && value.asLong() == job.epoch() + 1) {
            Key future = BoundaryKeys.POOL_FUTURE.key(key.id(0));
            boolean handedOver = state.has(future) && !job.faults().contains(Fault.REFUND_OLD_OPERATOR);
            Value params = state.required(handedOver ? future : BoundaryKeys.POOL_PARAMS.key(key.id(0)));
            refund(job.config().poolDeposit().value(), params.field("operator").asLong());
        }
    }

    /** Tells whether a proposal stays that can still be voted on in the next epoch. */
    private boolean settleProposals() {
        boolean votable = false;
        for (Map.Entry<Key, Value> entry : stored.read("proposal").entrySet()) {
            Value proposal = entry.getValue();
            BigInteger amount = proposal.field("amount").asBigInteger();
            long expiresAfter = proposal.field("expiresAfter").asLong();
            boolean enacted = proposal.field("ratified").asBoolean() && state.covers(BoundaryKeys.TREASURY, amount);
            if (enacted) {
                withdraw(amount, proposal.field("payTo").asLong());
            }
            if (enacted || expiresAfter < job.epoch()) {
                refund(
                        job.config().proposalDeposit().value(),
                        proposal.field("returnTo").asLong());
                state.delete(entry.getKey());
                rows.put(
                        BoundaryKeys.LOG_PROPOSAL.key(
                                job.epoch(), entry.getKey().id(0)),
                        enacted ? ENACTED : DROPPED);
            } else {
                votable |= expiresAfter > job.epoch();
            }
        }
        return votable;
    }

    private void withdraw(BigInteger amount, long account) {
        if (isRegistered(account)) {
            state.credit(BoundaryKeys.REFUND.key(account), amount);
            count("withdrawn", amount);
            if (!job.faults().contains(Fault.WITHDRAWAL_KEEPS_TREASURY)) {
                state.drain(BoundaryKeys.TREASURY, amount);
            }
        }
    }

    private void refund(BigInteger deposit, long account) {
        state.drain(BoundaryKeys.DEPOSITS, deposit);
        if (isRegistered(account)) {
            state.credit(BoundaryKeys.REFUND.key(account), deposit);
            count("refunded", deposit);
        } else {
            state.fill(BoundaryKeys.TREASURY, deposit);
            count("unclaimed", deposit);
        }
    }

    private boolean isRegistered(long account) {
        return state.has(BoundaryKeys.REGISTERED.key(account));
    }

    private void count(String total, BigInteger amount) {
        end.put(total, Value.amount(Rows.amount(end.get(total)).add(amount)));
    }
}
