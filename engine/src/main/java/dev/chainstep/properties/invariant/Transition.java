package dev.chainstep.properties.invariant;

import dev.chainstep.model.Key;
import dev.chainstep.model.Value;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One key's change of value in one step. Null is absence. */
public final class Transition {
    final KeyHistory history;
    private final Step step;
    private final @Nullable Transition previous;
    private final @Nullable Value to;

    Transition(KeyHistory history, Step step, @Nullable Value to) {
        this.history = history;
        this.step = step;
        this.previous = history.latest;
        this.to = to;
    }

    public Key key() {
        return history.key;
    }

    public Step step() {
        return step;
    }

    public @Nullable Value from() {
        return previous == null ? null : previous.to;
    }

    public @Nullable Value to() {
        return to;
    }

    /** The key's transition before this one. */
    public @Nullable Transition previous() {
        return previous;
    }

    /** The fragment that this transition ends. */
    public Fragment<Value> ended() {
        return new Fragment<>(from(), previous == null ? step.branch().genesis() : previous.step, step, true);
    }

    @Override
    public String toString() {
        return key() + ": " + Objects.toString(from(), "absent") + " -> " + Objects.toString(to, "absent");
    }
}
