package dev.chainstep.simulator.boundary;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import dev.chainstep.model.Key;
import dev.chainstep.model.Value;
import dev.chainstep.model.boundary.Keys;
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
                Keys.LOG_END.key(job.epoch()), job.faults().contains(LedgerFault.STALE_END_LOG) ? afterShards : totals);
        state.put(Keys.END, totals);
        state.put(Keys.PHASE, Rows.CLOSED);
    }

    private void settlePots(BigInteger paid, BigInteger unspendable) {
        Value incentives = state.required(Keys.INCENTIVES);
        BigInteger returned =
                incentives.field("available").asBigInteger().subtract(paid).subtract(unspendable);
        count("returned", returned);
        state.fill(Keys.RESERVES, returned.subtract(incentives.field("deltaR1").asBigInteger()));
        state.fill(Keys.TREASURY, incentives.field("treasuryCut").asBigInteger().add(unspendable));
        state.drain(Keys.FEES, state.amount(Keys.PREV_FEES));
        state.put(Keys.PREV_FEES, Value.amount(0));
    }

    private void settleMirs() {
        Map<Key, BigInteger> payable = new LinkedHashMap<>();
        Map<Key, BigInteger> drawn =
                new LinkedHashMap<>(ImmutableMap.of(Keys.RESERVES, BigInteger.ZERO, Keys.TREASURY, BigInteger.ZERO));
        stored.scan("mir", (key, amount) -> {
            state.delete(key);
            if (isRegistered(key.id(0))) {
                payable.merge(Keys.REWARDS.key(key.id(0)), amount.asBigInteger(), BigInteger::add);
                drawn.merge(
                        key.pattern() == Keys.MIR_RESERVES ? Keys.RESERVES : Keys.TREASURY,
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
        if (key.pattern() == Keys.RETIRING && value.asLong() == job.epoch() + 1) {
            Key future = Keys.POOL_FUTURE.key(key.id(0));
            boolean handedOver = state.has(future) && !job.faults().contains(LedgerFault.REFUND_OLD_OPERATOR);
            Value params = state.required(handedOver ? future : Keys.POOL_PARAMS.key(key.id(0)));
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
            boolean enacted = proposal.field("ratified").asBoolean() && state.covers(Keys.TREASURY, amount);
            if (enacted) {
                withdraw(amount, proposal.field("payTo").asLong());
            }
            if (enacted || expiresAfter < job.epoch()) {
                refund(
                        job.config().proposalDeposit().value(),
                        proposal.field("returnTo").asLong());
                state.delete(entry.getKey());
                rows.put(Keys.LOG_PROPOSAL.key(job.epoch(), entry.getKey().id(0)), enacted ? ENACTED : DROPPED);
            } else {
                votable |= expiresAfter > job.epoch();
            }
        }
        return votable;
    }

    private void withdraw(BigInteger amount, long account) {
        if (isRegistered(account)) {
            state.credit(Keys.REFUND.key(account), amount);
            count("withdrawn", amount);
            if (!job.faults().contains(LedgerFault.WITHDRAWAL_KEEPS_TREASURY)) {
                state.drain(Keys.TREASURY, amount);
            }
        }
    }

    private void refund(BigInteger deposit, long account) {
        state.drain(Keys.DEPOSITS, deposit);
        if (isRegistered(account)) {
            state.credit(Keys.REFUND.key(account), deposit);
            count("refunded", deposit);
        } else {
            state.fill(Keys.TREASURY, deposit);
            count("unclaimed", deposit);
        }
    }

    private boolean isRegistered(long account) {
        return state.has(Keys.REGISTERED.key(account));
    }

    private void count(String total, BigInteger amount) {
        end.put(total, Value.amount(Rows.amount(end.get(total)).add(amount)));
    }
}
