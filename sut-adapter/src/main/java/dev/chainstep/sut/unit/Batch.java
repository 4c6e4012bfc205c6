package dev.chainstep.sut.unit;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.model.Key;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Value;

/** The puts and deletes of one commit, in order. Of two for one key, the later counts. */
public final class Batch {
    private final Observation deltas;

    public Batch() {
        this(new Observation());
    }

    /** A batch of these deltas, which are not copied. A null value is a delete. */
    public Batch(Observation deltas) {
        this.deltas = deltas;
    }

    @CanIgnoreReturnValue
    public Batch put(Key key, Value value) {
        deltas.put(key, requireNonNull(value));
        return this;
    }

    /** The easy way: {@code put("balance/3", 10)}, with any value that {@link Value#from} takes. */
    @CanIgnoreReturnValue
    public Batch put(String key, Object value) {
        deltas.put(key, requireNonNull(value));
        return this;
    }

    @CanIgnoreReturnValue
    public Batch delete(Key key) {
        deltas.put(key, null);
        return this;
    }

    @CanIgnoreReturnValue
    public Batch delete(String key) {
        return delete(Key.of(key));
    }

    public boolean isEmpty() {
        return deltas.size() == 0;
    }

    /** A null value is a delete. */
    public Observation deltas() {
        return deltas;
    }
}
