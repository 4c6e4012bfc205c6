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

    @SuppressWarnings("unchecked")
    private void catchUp(int position) {
        while (known <= position) {
            add(fold.next().apply((M) memories[known - 1], steps.get(known)));
        }
    }

    private void add(M memory) {
        if (known == memories.length) {
            memories = Arrays.copyOf(memories, 2 * known);
        }
        memories[known++] = memory;
    }
}
