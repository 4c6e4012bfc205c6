package dev.chainstep.engine.internal.blocks;

import dev.chainstep.model.BlockOperation.Hashed;
import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.internal.Records;
import dev.chainstep.properties.Lockstep;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.sut.NoVerdictException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The transactions of a block in the making. The user's Actions take it for a lockstep, and it keeps what is valid. */
final class Draft<S> implements Lockstep<S> {
    private final TreeModel<?, S> model;
    private final Predicate<Operation> taken;
    private final List<Operation> transactions = new ArrayList<>();
    private Sightings<S> seen;
    private S state;
    private long time;

    Draft(TreeModel<?, S> model, Predicate<Operation> taken, Sightings<S> seen, S state, long time) {
        this.model = model;
        this.taken = taken;
        this.seen = seen;
        this.state = state;
        this.time = time;
    }

    /** An empty draft that starts where this one ends. */
    Draft<S> next() {
        return new Draft<>(model, taken, seen, state, time);
    }

    List<Operation> transactions() {
        return transactions;
    }

    Sightings<S> seen() {
        return seen;
    }

    @Override
    public S state() {
        return state;
    }

    @Override
    public long time() {
        return time;
    }

    @Override
    public Outcome perform(Operation operation) {
        Operation fresh = operation;
        try {
            while (fresh instanceof Hashed hashed && seen.hasHashOf(hashed)) {
                fresh = withNextId(hashed);
            }
        } catch (IllegalArgumentException outOfIds) {
            return Outcome.REJECTED;
        }
        return taken.test(fresh) && include(fresh) ? Outcome.OK : Outcome.REJECTED;
    }

    /** Adds a transaction as it is, if the model accepts it. */
    boolean include(Operation transaction) {
        S next = model.after(state, transaction);
        if (next != null) {
            transactions.add(transaction);
            seen = seen.with(transaction, state, next);
            time = ClockOperation.timeAfter(time, transaction, Outcome.OK);
            state = next;
        }
        return next != null;
    }

    private static Operation withNextId(Hashed transaction) {
        Records type = Records.of(transaction.getClass());
        Object[] values = type.valuesOf(transaction);
        for (int i = 0; i < values.length; i++) {
            if (type.components().get(i).name().equals("id")) {
                values[i] = Records.of(transaction.id().getClass())
                        .create(transaction.id().value() + 1);
                return (Operation) type.create(values);
            }
        }
        throw new NoVerdictException(type.name() + " is Hashed, and so must have a component named id");
    }

    @Override
    public boolean comparesWithModel() {
        return true;
    }

    @Override
    public Step observed() {
        throw new NoVerdictException(
                "an Action that reads the SUT's side cannot fill a block, which no SUT has seen yet");
    }
}
