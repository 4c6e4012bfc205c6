package dev.chainstep.simulator.internal.chain;

import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;

/** The operations of the current branch and their slots: all that is needed to tell how deep a fork is. */
public final class Timeline {
    private static final int EXPECTED_STEPS = 224;

    private final List<Operation> operations = new ArrayList<>(EXPECTED_STEPS);
    private final OptionalLong window;

    /** The slot after each number of steps. */
    private long[] times = new long[EXPECTED_STEPS];

    private long highest;

    public Timeline(long startTime, OptionalLong window) {
        this.window = window;
        times[0] = startTime;
        highest = startTime;
    }

    public int length() {
        return operations.size();
    }

    public long now() {
        return times[length()];
    }

    public void follow(Operation operation, Outcome outcome) {
        if (operation instanceof ChainOperation.Rollback rollback) {
            rollBack(rollback.steps());
        } else if (!(operation instanceof ChainOperation.Restart)) {
            append(operation, outcome);
        }
    }

    void append(Operation operation, Outcome outcome) {
        long after = ClockOperation.timeAfter(now(), operation, outcome);
        operations.add(operation);
        if (length() == times.length) {
            times = Arrays.copyOf(times, 2 * times.length);
        }
        times[length()] = after;
        highest = Math.max(highest, after);
    }

    /** The last steps, or all if there are fewer; a live view. */
    public List<Operation> last(long steps) {
        return operations.subList((int) Math.max(0, length() - steps), length());
    }

    void rollBack(long steps) {
        last(steps).clear();
    }

    /** Whether undoing these steps leaves a slot of at least the highest one reached, minus the window. */
    public boolean isWithinWindow(long steps) {
        return window.isEmpty() || highest - times[length() - last(steps).size()] <= window.getAsLong();
    }
}
