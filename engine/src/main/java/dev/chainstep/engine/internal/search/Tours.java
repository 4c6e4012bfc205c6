package dev.chainstep.engine.internal.search;

import dev.chainstep.engine.internal.explore.Explorer;
import dev.chainstep.engine.internal.explore.Input;
import dev.chainstep.engine.internal.explore.Signals;
import dev.chainstep.engine.internal.run.Execution;
import dev.chainstep.engine.internal.world.Explorable;
import dev.chainstep.engine.internal.world.Repertoire;
import dev.chainstep.engine.internal.world.SutWorld;
import dev.chainstep.properties.Blueprint;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.Flow;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.sut.Support;
import java.util.List;
import java.util.OptionalInt;

/**
 * The guided search of a suite with no model, which learns from the SUT's answers. Each trace depends on those before
 * it, so one thread runs them all.
 */
final class Tours<C extends Record, S> implements Strategy<C, S> {
    /** One trace in so many is a plain walk. */
    private static final int PLAIN_SAMPLE = 16;

    private static final int NEW_STEPS = 24;

    private final RandomWalk<C, S> walk;
    private final Corpus<C> corpus;
    private final Repertoire<C, S> repertoire;
    private final SutWorld<C, S> world;
    private final Explorer<Boolean> explorer;
    private final OptionalInt longestTrace;
    private int recalled;
    private long majorsKept;
    private boolean isRecalled;

    Tours(Blueprint<C, S> suite, RunOptions options, RandomWalk<C, S> walk) {
        this.walk = walk;
        corpus = Corpus.open(suite.model(), options.corpus());
        longestTrace = options.longestTrace();
        repertoire = new Repertoire<>(suite, Support.EVERYTHING, corpus.branches());
        world = new SutWorld<>(repertoire);
        explorer = new Explorer<>(
                world, Signals.mix(options.seed(), areShared(options) ? 1 : options.shard()), walk.lengthOf(true));
    }

    static boolean areFor(Blueprint<?, ?> suite, RunOptions options) {
        return !suite.hasModel() && !(suite.model() instanceof Explorable) && !Strategy.isPlain(options);
    }

    /** Whether each shard runs all tours, and counts its own. A run that is bounded by time has no whole to add up to. */
    static boolean areShared(RunOptions options) {
        return options.time().isEmpty();
    }

    @Override
    public Plan<C, S> plan(long seed, long number, int attempt) {
        if (number % PLAIN_SAMPLE == PLAIN_SAMPLE - 1
                || walk.scenarioFor(number) != null
                || !repertoire.isSteerable()) {
            return walk.plan(seed, number, attempt, walk.lengthOf(GuidedSearch.isLong(number)));
        }
        Draw draw = Draw.seeded(Signals.mix(seed, number));
        isRecalled = recalled < corpus.branches().size();
        List<Input> given = isRecalled ? repertoire.inputsOf(recalled++) : List.of();
        Runnable steps = explorer.tour(
                given, Math.min(walk.lengthOf(false), draw.between(4, draw.oneIn(8) ? 8 * NEW_STEPS : NEW_STEPS)));
        return steps == null
                ? walk.plan(seed, number, attempt)
                : new Plan<>(world.config(), run -> {
                    longestTrace.ifPresent(run::endAt);
                    world.enter(run);
                    steps.run();
                    if (world.cursor().recorded() < 0 && draw.oneIn(2)) {
                        walk.unsettle(run, new Flow<>(run, world.cursor().draw()));
                    }
                });
    }

    @Override
    public void learn(Execution<C> execution) {
        if (explorer.majorsSent() > majorsKept && !isRecalled && execution.failure() == null) {
            corpus.keep(execution.testCase());
        }
        majorsKept = explorer.majorsSent();
    }
}
