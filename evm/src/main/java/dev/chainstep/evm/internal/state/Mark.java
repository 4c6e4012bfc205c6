package dev.chainstep.evm.internal.state;

/**
 * A point in the history of one {@link State}, which is a tree of writes. A mark is its last write, so any number can be
 * kept, and they share their common past. Two marks are the same object if nothing was written between them.
 */
public sealed class Mark {
    final Mark parent;
    final int depth;

    /** The root. */
    Mark() {
        parent = this;
        depth = 0;
    }

    private Mark(Mark parent) {
        this.parent = parent;
        depth = parent.depth + 1;
    }

    static final class Write<T> extends Mark {
        Cell<T> cell;
        final T before;
        final T after;

        Write(Mark parent, Cell<T> cell, T after) {
            super(parent);
            this.cell = cell;
            this.before = cell.value;
            this.after = after;
        }

        void put(State state, boolean done) {
            if (cell.dropped) {
                cell = state.cellAt(cell.place);
            }
            cell.value = done ? after : before;
        }
    }
}
