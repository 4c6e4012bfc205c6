package dev.chainstep.evm.internal.state;

import java.util.Collection;

/** The cells that some work read, with their values. While those hold, the same work gives the same result. */
public final class Footprint {
    private final Cell<?>[] cells;
    private final Object[] values;

    Footprint(Collection<Cell<?>> read) {
        cells = read.toArray(new Cell<?>[0]);
        values = new Object[cells.length];
        for (int i = 0; i < cells.length; i++) {
            values[i] = cells[i].value;
        }
    }

    public boolean holds() {
        for (int i = 0; i < cells.length; i++) {
            Cell<?> cell = cells[i];
            if (cell.dropped || (cell.value != values[i] && !cell.value.equals(values[i]))) {
                return false;
            }
        }
        return true;
    }
}
