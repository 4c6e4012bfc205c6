package dev.chainstep.evm.internal.state;

/** One value of the state that can change: a slot, a balance, a nonce, an account's code or a field of the block. */
public final class Cell<T> {
    enum Use {
        NONE,
        WHETHER_ZERO,
        VALUE
    }

    /** What the source holds. */
    T base;

    final Place place;

    T value;

    /** Whether the state has let it go, so that another may stand for its place. */
    boolean dropped;

    /** What the footprint that is being taken needs of it. */
    Use use = Use.NONE;

    /** The transaction in which it was last made warm, and the value with which that began. */
    long warmIn;

    T original;

    Cell(Place place, T base) {
        this.base = base;
        this.place = place;
        value = base;
        original = base;
    }

    /** Its value at the start of the transaction, for a slot that is warm. */
    public T original() {
        return original;
    }

    /** For a cell that was made with a guess at its base, and whose writes have all been undone. */
    void correct(T truth) {
        base = truth;
        value = truth;
    }

    boolean isUnchanged() {
        return value.equals(base);
    }
}
