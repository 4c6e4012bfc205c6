package dev.chainstep.evm.internal.state;

import dev.chainstep.evm.internal.word.Word;
import java.util.ArrayList;
import java.util.List;

/** The cells that some work read, with their values. While those hold, the same work gives the same result. */
public final class Footprint {
    private static final Object NOT_ZERO = new Object();

    private final Cell<?>[] cells;
    private final Object[] values;

    private Footprint(List<Cell<?>> read) {
        cells = new Cell<?>[read.size()];
        values = new Object[cells.length];
        for (int i = 0; i < cells.length; i++) {
            Cell<?> cell = read.get(i);
            cells[i] = cell;
            values[i] = cell.use == Cell.Use.WHETHER_ZERO && !Word.ZERO.equals(cell.value) ? NOT_ZERO : cell.value;
        }
    }

    /** One that holds while all of these do, as they must now. It is quicker to check, as they share most cells. */
    public static Footprint union(List<Footprint> parts) {
        Recorder recorder = new Recorder();
        for (Footprint part : parts) {
            for (int i = 0; i < part.cells.length; i++) {
                recorder.note(part.cells[i], part.values[i] == NOT_ZERO ? Cell.Use.WHETHER_ZERO : Cell.Use.VALUE);
            }
        }
        return recorder.finish();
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

    /** It marks the cells, so one must finish before another starts. */
    static final class Recorder {
        private final List<Cell<?>> read = new ArrayList<>();

        void note(Cell<?> cell, Cell.Use use) {
            if (cell.use == Cell.Use.NONE) {
                read.add(cell);
            }
            if (cell.use != Cell.Use.VALUE) {
                cell.use = use;
            }
        }

        /** With the values that the cells have now. */
        Footprint finish() {
            Footprint footprint = new Footprint(read);
            for (Cell<?> cell : footprint.cells) {
                cell.use = Cell.Use.NONE;
            }
            read.clear();
            return footprint;
        }
    }
}
