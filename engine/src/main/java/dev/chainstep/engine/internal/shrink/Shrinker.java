package dev.chainstep.engine.internal.shrink;

import dev.chainstep.engine.internal.run.Execution;
import dev.chainstep.engine.internal.run.Rerun;
import dev.chainstep.engine.internal.run.TestCase;
import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.Operation;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Runs the passes, those that gain most for a replay first, until none finds a simpler trace that fails alike. */
public final class Shrinker<C extends Record, S> {
    /** Numbers that bound each other can creep down together for ever, without the trace getting any shorter. */
    private static final int MOST_ROUNDS_AT_ONE_LENGTH = 8;

    private static final int SHORTEST_WORTH_REHEARSING = 16;
    private static final int[] TAILS = {1, 3, 9};
    private static final int MOST_SLOTS_TO_SPLIT = 200;

    private final Attempts<C, S> attempts;
    private final StepPasses<C> steps;
    private final TickPasses<C> ticks;
    private final EntityPasses<C> entities;
    private final ValuePasses<C> values;
    private final PairPasses<C> pairs;
    private final Retiming<C, S> retiming;
    private final ShortcutPasses<C> shortcuts;
    private final BlockPasses<C> blocks;
    private int shortenedAt = -1;

    private Shrinker(Attempts<C, S> attempts) {
        this.attempts = attempts;
        steps = new StepPasses<>(attempts);
        ticks = new TickPasses<>(attempts);
        entities = new EntityPasses<>(attempts);
        values = new ValuePasses<>(attempts);
        pairs = new PairPasses<>(attempts);
        retiming = new Retiming<>(attempts);
        shortcuts = new ShortcutPasses<>(attempts, retiming);
        blocks = new BlockPasses<>(attempts);
    }

    /** Tells of each improvement; returns false if it was cut short. */
    public static <C extends Record, S> boolean shrink(
            Rerun<C, S> rerun, Execution<C> found, Consumer<Execution<C>> onImprovement) {
        try {
            Shrinker<C, S> shrinker = new Shrinker<>(new Attempts<>(rerun, found, onImprovement));
            if (shrinker.cutDown()) {
                shrinker.polish();
            }
            return true;
        } catch (Attempts.Over e) {
            return false;
        }
    }

    /** The same trace with ticks of one slot, unless that would be long. */
    public static <C extends Record> Optional<TestCase<C>> slotBySlot(TestCase<C> testCase) {
        List<Operation> operations = testCase.operations();
        return Simplicity.slots(operations) > MOST_SLOTS_TO_SPLIT
                ? Optional.empty()
                : Optional.of(testCase.withOperations(Edits.rewrite(
                        operations,
                        i -> operations.get(i) instanceof ClockOperation tick
                                ? Collections.<Operation>nCopies((int) tick.elapsed(), tick.withElapsed(1))
                                : List.of(operations.get(i)))));
    }

    /**
     * While the trace is long and a replay dear, the model chooses what the SUT is asked. Most failures need only their
     * last few steps and what leads up to those. Returns false if nothing fails, not even the trace as it was found.
     */
    private boolean cutDown() {
        if (attempts.operations().size() >= SHORTEST_WORTH_REHEARSING) {
            boolean unused = IntStream.of(TAILS).anyMatch(tail -> attempts.rehearse(tail, 0, this::slice));
            attempts.rehearse(1, 1, this::dropBystanders);
        }
        if (attempts.improvements() == 0
                && attempts.rerun.failing(attempts.best()).isEmpty()) {
            return false;
        }
        blocks.prune();
        attempts.rehearse(0, 1, () -> {
            shortcuts.takeRewrites();
            dropBystanders();
        });
        attempts.rehearse(1, 2, ticks::mergeAcrossSteps);
        steps.dropChainActions();
        shortcuts.takeTraces();
        attempts.choosily(() -> {
            steps.dropKinds();
            entities.drop();
            shorten();
        });
        shortenedAt = -1;
        return true;
    }

    /** Ticks keep their time, so that the other steps keep their slots. */
    private void slice() {
        steps.dropChunksBesideTicks();
        ticks.mergeNeighbours();
    }

    private void dropBystanders() {
        steps.dropRejected();
        ticks.mergeNeighbours();
        entities.drop();
        steps.dropRejected();
        ticks.mergeNeighbours();
    }

    private void polish() {
        List<Runnable> usual = List.of(
                blocks::prune,
                blocks::reshape,
                blocks::narrow,
                steps::dropChainActions,
                shortcuts::takeTraces,
                shortcuts::takeRewrites,
                entities::drop,
                entities::dropCreations,
                values::prune,
                values::clear,
                pairs::merge,
                entities::rename,
                retiming::simplify,
                pairs::lowerCloseOnes,
                values::scaleDown,
                values::simplifyEqualsTogether,
                values::lowerEach,
                values::reorder,
                values::pruneLinked,
                pairs::shift,
                pairs::mergeFurther,
                values::regraft,
                steps::reseedScenario,
                steps::dropPairs,
                steps::fold,
                entities::substitute,
                retiming::tryOtherWaits);
        int rounds = 0;
        for (int before = -1; attempts.improvements() != before && rounds < MOST_ROUNDS_AT_ONE_LENGTH; ) {
            before = attempts.improvements();
            int length = attempts.operations().size();
            for (Runnable pass : usual) {
                shorten();
                pass.run();
            }
            if (attempts.improvements() == before) {
                values.stride();
            }
            rounds = attempts.operations().size() < length ? 0 : rounds + 1;
        }
    }

    private void shorten() {
        while (attempts.improvements() != shortenedAt) {
            shortenedAt = attempts.improvements();
            steps.dropRejected();
            ticks.mergeNeighbours();
            steps.dropChunksBesideTicks();
            steps.dropChunks();
            ticks.mergeAcrossSteps();
        }
    }
}
