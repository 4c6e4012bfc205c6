package dev.chainstep.properties.invariant;

import java.util.Arrays;
import java.util.List;

/** A fold's memory after each step of a branch, worked out as far as it has been asked for. */
final class FoldTrack<M> {
    final Fold<M> fold;
    private final List<Step> steps;
    private Object[] memories;
    private int known;

    FoldTrack(Fold<M> fold, List<Step> steps, int expectedSteps) {
        this.fold = fold;
        this.steps = steps;
        memories = new Object[expectedSteps];
        memories[known++] = fold.start().apply(steps.get(0));
    }

    @SuppressWarnings("unchecked")
    M at(int position) {
        if (position >= known) {
            catchUp(position);
        }
        return (M) memories[position];
    }

    void forgetUndoneSteps() {
        known = Math.min(known, steps.size());
    }

    private void catchUp(int position) {
        if (position >= memories.length) {
            memories = Arrays.copyOf(memories, 2 * position);
        }
        M memory = at(known - 1);
        for (int next = known; next <= position; known = ++next) {
            memory = fold.next().apply(memory, steps.get(next));
            memories[next] = memory;
        }
    }
}
