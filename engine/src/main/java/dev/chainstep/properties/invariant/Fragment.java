package dev.chainstep.properties.invariant;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of the current branch in which a key or a {@link Projection} keeps its value.
 *
 * @param value null while a key is absent
 * @param began the step that gave it this value, or the genesis
 * @param last the step that ended it, or the latest step if it goes on
 */
public record Fragment<T>(@Nullable T value, Step began, Step last, boolean isEnded) {
    /** The first slot in which it can have begun. A tick of several slots does not show in which of them it did. */
    public long earliestStart() {
        return began.firstSlot();
    }

    public long latestStart() {
        return began.timeAfter();
    }

    /** Whether the ticks around it leave it possible that it lasted exactly this many slots. */
    public boolean mayHaveLasted(long slots) {
        return last.firstSlot() - latestStart() <= slots && slots <= last.timeAfter() - earliestStart();
    }

    /** The steps taken while it had this value, the one that ended it included. */
    public List<Step> steps() {
        return began.branch().steps().subList(began.position(), last.position());
    }

    public List<Step> accepted() {
        return steps().stream().filter(Step::accepted).toList();
    }

    public List<Step> rejected() {
        return steps().stream().filter(step -> !step.accepted()).toList();
    }
}
