package dev.chainstep.simulator.internal.node;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A node's undo data: for each step of the current branch, how to take back its writes. It survives a restart. */
public final class Journal {
    private final List<Runnable> undos = new ArrayList<>();
    private int[] stepStarts = new int[64];
    private int steps;

    public void beginStep() {
        if (steps == stepStarts.length) {
            stepStarts = Arrays.copyOf(stepStarts, 2 * steps);
        }
        stepStarts[steps++] = undos.size();
    }

    /** Notes how to undo a write that was just made. Writes before the first step are genesis, and stay. */
    public void record(Runnable undo) {
        if (steps > 0) {
            undos.add(undo);
        }
    }

    /** Undoes the writes of the current step so far, as a reverted transaction does. The step still counts. */
    public void revertStep() {
        undoTo(stepStarts[steps - 1]);
    }

    /** Undoes the last steps, or all if there are fewer. */
    public void rollBack(long count) {
        if (count > 0 && steps > 0) {
            steps -= (int) Math.min(count, steps);
            undoTo(stepStarts[steps]);
        }
    }

    private void undoTo(int size) {
        while (undos.size() > size) {
            undos.remove(undos.size() - 1).run();
        }
    }
}
