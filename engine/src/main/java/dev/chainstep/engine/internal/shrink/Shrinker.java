package dev.chainstep.engine.internal.shrink;

import dev.chainstep.engine.internal.run.Execution;
import dev.chainstep.engine.internal.run.Rerun;
import dev.chainstep.engine.internal.run.TestCase;
import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.Operation;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs the passes, those that gain most for a replay first, until none finds a simpler trace that fails alike. */
public final class Shrinker {
    /** Numbers that bound each other can creep down together for ever, without the trace getting any shorter. */
    private static final int MOST_ROUNDS_AT_ONE_LENGTH = 4;

    private static final int MOST_SLOTS_TO_SPLIT = 200;

    private Shrinker() {}

    /** Tells of each improvement; returns false if it was cut short. */
    public static <C extends Record, S> boolean shrink(
            Rerun<C, S> rerun, Execution<C> found, Duration budget, Consumer<Execution<C>> onImprovement) {
        Attempts<C, S> attempts = new Attempts<>(rerun, found, budget, onImprovement);
        StepPasses<C> steps = new StepPasses<>(attempts);
        TickPasses<C> ticks = new TickPasses<>(attempts);
        EntityPasses<C> entities = new EntityPasses<>(attempts);
        ValuePasses<C> values = new ValuePasses<>(attempts);
        Retiming<C, S> retiming = new Retiming<>(attempts);
        ShortcutPasses<C> shortcuts = new ShortcutPasses<>(attempts, retiming);
        BlockPasses<C> blocks = new BlockPasses<>(attempts);
        Runnable shorten = () -> untilStuck(
                attempts,
                steps::dropRejected,
                ticks::mergeNeighbours,
                steps::dropChunksBesideTicks,
                steps::dropChunks,
                ticks::mergeAcrossSteps);
        try {
            blocks.prune();
            new Slicing<>(attempts).keepWhatTheEndNeeds();
            steps.dropChainActions();
            steps.dropRejected();
            shortcuts.takeTraces();
            attempts.choosy = true;
            steps.dropKinds();
            entities.drop();
            shorten.run();
            attempts.choosy = false;
            int rounds = 0;
            for (Size before = null; !attempts.size().equals(before) && rounds < MOST_ROUNDS_AT_ONE_LENGTH; ) {
                before = attempts.size();
                for (Runnable pass : List.<Runnable>of(
                        blocks::prune,
                        blocks::reshape,
                        blocks::narrow,
                        steps::dropChainActions,
                        shortcuts::takeTraces,
                        shortcuts::takeRewrites,
                        entities::drop,
                        entities::dropCreations,
                        values::dropItems,
                        entities::rename,
                        retiming::simplify,
                        values::lowerTogether,
                        values::lowerEach,
                        steps::reseedScenario,
                        steps::dropPairs,
                        entities::substitute,
                        retiming::tryOtherWaits)) {
                    shorten.run();
                    pass.run();
                }
                rounds = attempts.size().steps() < before.steps() ? 0 : rounds + 1;
            }
            shorten.run();
            return true;
        } catch (Attempts.Over e) {
            return false;
        }
    }

    /** The same trace with ticks of one slot, unless that would be long. */
    public static <C extends Record> Optional<TestCase<C>> slotBySlot(TestCase<C> testCase) {
        List<Operation> operations = testCase.operations();
        return Size.slots(operations) > MOST_SLOTS_TO_SPLIT
                ? Optional.empty()
                : Optional.of(testCase.withOperations(Edits.rewrite(
                        operations,
                        i -> operations.get(i) instanceof ClockOperation tick
                                ? Collections.<Operation>nCopies((int) tick.elapsed(), tick.withElapsed(1))
                                : List.of(operations.get(i)))));
    }

    private static void untilStuck(Attempts<?, ?> attempts, Runnable... passes) {
        for (Size before = null; !attempts.size().equals(before); ) {
            before = attempts.size();
            Stream.of(passes).forEach(Runnable::run);
        }
    }
}
