package dev.chainstep.engine.internal.shrink;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.engine.internal.run.TestCase;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.Operation;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Passes that remove whole steps. */
final class StepPasses<C extends Record> {
    private static final int MOST_STEPS_FOR_PAIRS = 32;
    private static final int SCENARIO_SEEDS = 8;

    private final Attempts<C, ?> attempts;

    StepPasses(Attempts<C, ?> attempts) {
        this.attempts = attempts;
    }

    /** All chain actions at once, then each rollback together with the steps that it undoes. */
    void dropChainActions() {
        List<Operation> operations = attempts.operations();
        attempts.withOperations(
                () -> Edits.onBranch(operations).stream().map(operations::get).toList());
        for (int index : Lists.reverse(Edits.where(attempts.operations(), ChainOperation.Rollback.class::isInstance))) {
            List<Operation> now = attempts.operations();
            if (index < now.size() && now.get(index) instanceof ChainOperation.Rollback rollback) {
                drop(i -> i <= index && i >= index - rollback.steps());
            }
        }
    }

    void dropRejected() {
        int last = attempts.operations().size() - 1;
        drop(i -> i < last && !attempts.wasAccepted(i));
    }

    /** Every operation of one kind, but for the failing one. */
    void dropKinds() {
        for (String kind :
                attempts.operations().stream().map(Operation::nameOf).distinct().toList()) {
            List<Operation> operations = attempts.operations();
            drop(i -> i < operations.size() - 1
                    && Operation.nameOf(operations.get(i)).equals(kind));
        }
    }

    /** Leaves time alone, so that what remains keeps its slots. */
    void dropChunksBesideTicks() {
        dropChunksOf(operation -> !(operation instanceof ClockOperation));
    }

    void dropChunks() {
        dropChunksOf(operation -> true);
    }

    /** Two steps that undo each other, or that only matter together. */
    void dropPairs() {
        for (int second = attempts.operations().size() - 1;
                second > 0 && attempts.operations().size() <= MOST_STEPS_FOR_PAIRS;
                second--) {
            for (int first = second - 1;
                    first >= 0 && second < attempts.operations().size();
                    first--) {
                Set<Integer> pair = Set.of(first, second);
                drop(pair::contains);
            }
        }
    }

    /** Drops a step that only changes what an earlier one, or the config, could have set at once. */
    void fold() {
        for (int later = attempts.operations().size() - 2;
                later >= 0 && attempts.operations().size() <= MOST_STEPS_FOR_PAIRS;
                later--) {
            for (int earlier = later - 1;
                    earlier >= Site.CONFIG && later < attempts.operations().size();
                    earlier--) {
                Outline<C> outline = attempts.outline();
                Site into = outline.root(earlier);
                Site gone = outline.root(later);
                attempts.with(() -> {
                    TestCase<C> folded = outline.withRoot(into.step, TreeMoves.overlaid(into.value, gone.value));
                    return folded.withOperations(Edits.keep(folded.operations(), i -> i != gone.step));
                });
            }
        }
    }

    void reseedScenario() {
        TestCase.Ending ending = attempts.best().ending();
        for (long seed = 0; ending != null && seed < SCENARIO_SEEDS; seed++) {
            TestCase.Ending other = new TestCase.Ending(ending.scenario(), seed);
            attempts.with(() -> new TestCase<>(attempts.best().config(), attempts.operations(), other));
        }
    }

    private void dropChunksOf(Predicate<Operation> droppable) {
        Chunks.remove(() -> Edits.where(attempts.operations(), droppable).size(), 1, (from, to) -> {
            List<Integer> positions = Edits.where(attempts.operations(), droppable);
            return drop(i -> i >= positions.get(from)
                    && i <= positions.get(to - 1)
                    && droppable.test(attempts.operations().get(i)));
        });
    }

    @CanIgnoreReturnValue
    private boolean drop(java.util.function.IntPredicate dropped) {
        return attempts.withOperations(() -> Edits.keep(attempts.operations(), dropped.negate()));
    }
}
