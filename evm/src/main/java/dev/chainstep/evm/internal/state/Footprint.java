package dev.chainstep.evm.internal.state;

import dev.chainstep.evm.internal.word.Word;
import java.util.Collection;

/** The cells that some work read, with their values. While those hold, the same work gives the same result. */
public final class Footprint {
    private static final Object NOT_ZERO = new Object();

    private final Cell<?>[] cells;
    private final Object[] values;

    Footprint(Collection<Cell<?>> read) {
        cells = read.toArray(new Cell<?>[0]);
        values = new Object[cells.length];
        for (int i = 0; i < cells.length; i++) {
            Object value = cells[i].value;
            values[i] = cells[i].use == Cell.Use.WHETHER_ZERO && !Word.ZERO.equals(value) ? NOT_ZERO : value;
        }
    }

    public boolean holds() {
        for (int i = 0; i < cells.length; i++) {
            Cell<?> cell = cells[i];
            if (cell.dropped || (cell.value != values[i] && !fits(cell.value, values[i]))) {
                return false;
            }
        }
        return true;
    }

    private static boolean fits(Object value, Object read) {
        return read == NOT_ZERO ? !Word.ZERO.equals(value) : value.equals(read);
    }
}
