package dev.chainstep.properties.shrink;

import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Operation;
import dev.chainstep.properties.Shortcuts;
import dev.chainstep.properties.engine.Execution;
import dev.chainstep.properties.engine.Rerun;
import dev.chainstep.properties.engine.TestCase;
import dev.chainstep.properties.invariant.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the passes, those that gain most for a replay first, until none finds a simpler trace that fails alike. */
public final class Shrinker {
    /** Numbers that bound each other can creep down together for ever, without the trace getting any shorter. */
    private static final int MOST_ROUNDS_AT_ONE_LENGTH = 4;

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
        Runnable shorten = () -> untilStuck(
                attempts,
                steps::dropRejected,
                ticks::mergeNeighbours,
                steps::dropChunksBesideTicks,
                steps::dropChunks,
                ticks::mergeAcrossSteps);
        try {
            attempts.choosy = true;
            steps.dropChainActions();
            steps.dropRejected();
            takeShortcuts(attempts);
            steps.dropKinds();
            entities.drop();
            shorten.run();
            attempts.choosy = false;
            int rounds = 0;
            for (Size before = null; !attempts.size().equals(before) && rounds < MOST_ROUNDS_AT_ONE_LENGTH; ) {
                before = attempts.size();
                for (Runnable pass : List.<Runnable>of(
                        steps::dropChainActions,
                        () -> takeShortcuts(attempts),
                        entities::drop,
                        entities::dropCreations,
                        values::dropItems,
                        entities::rename,
                        retiming::simplify,
                        values::lowerTogether,
                        values::lowerEach,
                        steps::reseedScenario,
                        steps::dropPairs,
                        entities::substitute)) {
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

    private static <C extends Record> void takeShortcuts(Attempts<C, ?> attempts) {
        untilStuck(attempts, () -> {
            TestCase<C> best = attempts.best();
            List<Operation> branch = attempts.branch().steps().stream()
                    .filter(step -> step.number() <= best.operations().size())
                    .map(Step::operation)
                    .collect(Collectors.toCollection(ArrayList::new));
            // A step in which the SUT threw has no place on the branch.
            branch.addAll(best.operations()
                    .subList(
                            Math.min(
                                    attempts.branch().history().size(),
                                    best.operations().size()),
                            best.operations().size()));
            branch.removeIf(ChainOperation.class::isInstance);
            for (var shortcut : attempts.rerun.shortcuts().from(new Shortcuts.Trace<>(best.config(), branch))) {
                if (attempts.with(() -> {
                    Shortcuts.Trace<C> trace = shortcut.get();
                    return new TestCase<>(trace.config(), trace.operations(), best.ending());
                })) {
                    return;
                }
            }
        });
    }

    private static void untilStuck(Attempts<?, ?> attempts, Runnable... passes) {
        for (Size before = null; !attempts.size().equals(before); ) {
            before = attempts.size();
            Stream.of(passes).forEach(Runnable::run);
        }
    }
}
