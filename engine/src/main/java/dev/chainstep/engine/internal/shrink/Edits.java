package dev.chainstep.engine.internal.shrink;

import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Changes to a list of operations that keep each rollback going back to the same point. */
final class Edits {
    private Edits() {}

    /** Puts any number of operations in the place of each. A rollback that is left with nothing to undo goes too. */
    static List<Operation> rewrite(List<Operation> operations, IntFunction<List<Operation>> replacement) {
        List<Operation> result = new ArrayList<>(operations.size());
        // For each step of the old branch, how long the new branch was before it.
        int[] starts = new int[operations.size()];
        int oldLength = 0;
        int newLength = 0;
        for (int i = 0; i < operations.size(); i++) {
            List<Operation> instead = replacement.apply(i);
            if (operations.get(i) instanceof ChainOperation.Rollback rollback) {
                int base = (int) Math.max(0, oldLength - rollback.steps());
                int target = base < oldLength ? starts[base] : newLength;
                oldLength = base;
                if (!instead.isEmpty() && (target < newLength || rollback.steps() == 0)) {
                    result.add(new ChainOperation.Rollback(newLength - target));
                    newLength = target;
                }
            } else {
                result.addAll(instead);
                if (!(operations.get(i) instanceof ChainOperation)) {
                    starts[oldLength++] = newLength;
                    newLength += instead.size();
                }
            }
        }
        return result;
    }

    static List<Operation> keep(List<Operation> operations, java.util.function.IntPredicate kept) {
        return rewrite(operations, i -> kept.test(i) ? List.of(operations.get(i)) : List.of());
    }

    static <T> List<T> set(List<T> items, int index, T item) {
        List<T> changed = new ArrayList<>(items);
        changed.set(index, item);
        return changed;
    }

    /** The positions of the system's own operations that no rollback undoes. */
    static List<Integer> onBranch(List<Operation> operations) {
        List<Integer> branch = new ArrayList<>();
        for (int i = 0; i < operations.size(); i++) {
            if (operations.get(i) instanceof ChainOperation.Rollback rollback) {
                branch.subList((int) Math.max(0, branch.size() - rollback.steps()), branch.size())
                        .clear();
            } else if (!(operations.get(i) instanceof ChainOperation)) {
                branch.add(i);
            }
        }
        return branch;
    }

    /** The positions of the operations that match. */
    static List<Integer> where(List<Operation> operations, Predicate<Operation> matches) {
        return IntStream.range(0, operations.size())
                .filter(i -> matches.test(operations.get(i)))
                .boxed()
                .toList();
    }
}
