package dev.chainstep.simulator.boundary;

import static java.util.Objects.requireNonNull;

import dev.chainstep.model.Key;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Value;
import dev.chainstep.sut.unit.Batch;
import dev.chainstep.sut.unit.Store;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes on their way into one commit. Reads see them. */
final class Draft {
    private final Store store;
    private final Map<Key, @Nullable Value> written = new LinkedHashMap<>();

    Draft(Store store) {
        this.store = store;
    }

    @Nullable
    Value get(Key key) {
        return written.containsKey(key) ? written.get(key) : store.get(key);
    }

    Value required(Key key) {
        return requireNonNull(get(key), () -> "the ledger has no " + key);
    }

    boolean has(Key key) {
        return get(key) != null;
    }

    BigInteger amount(Key key) {
        return Rows.amount(get(key));
    }

    /** Null deletes. */
    void put(Key key, @Nullable Value value) {
        written.put(key, value);
    }

    void delete(Key key) {
        put(key, null);
    }

    /** Adds to an amount that is absent when zero. */
    void credit(Key balance, BigInteger amount) {
        put(balance, Rows.unlessZero(amount(balance).add(amount)));
    }

    /** Adds to an amount that is always present. */
    void fill(Key pot, BigInteger amount) {
        put(pot, Value.amount(amount(pot).add(amount)));
    }

    void drain(Key pot, BigInteger amount) {
        fill(pot, amount.negate());
    }

    boolean covers(Key pot, BigInteger amount) {
        return amount(pot).compareTo(amount) >= 0;
    }

    void commit() {
        if (!written.isEmpty()) {
            Observation deltas = new Observation();
            written.forEach(deltas::put);
            store.commit(new Batch(deltas));
        }
    }
}
