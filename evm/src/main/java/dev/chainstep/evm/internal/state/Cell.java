package dev.chainstep.evm.internal.state;

import java.util.function.Supplier;

/** One value of the state that can change: a slot, a balance, a nonce, an account's code or a field of the block. */
public final class Cell<T> {
    /** What the source holds. */
    final T base;

    /** Finds the cell that has taken this one's place, once it is {@link #dropped}. */
    final Supplier<Cell<T>> successor;

    T value;
    boolean dropped;

    /** The transaction in which it was last made warm, and the value with which that began. */
    long warmIn;

    T original;

    Cell(T base, Supplier<Cell<T>> successor) {
        this.base = base;
        this.successor = successor;
        value = base;
        original = base;
    }

    /** Its value at the start of the transaction, for a slot that is warm. */
    public T original() {
        return original;
    }

    boolean isUnchanged() {
        return value.equals(base);
    }
}
