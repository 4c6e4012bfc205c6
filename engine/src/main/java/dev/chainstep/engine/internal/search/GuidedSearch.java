package dev.chainstep.engine.internal.search;

import static java.util.Objects.requireNonNull;

import dev.chainstep.engine.internal.explore.Choices;
import dev.chainstep.engine.internal.explore.Explorer;
import dev.chainstep.engine.internal.explore.Explorer.Aim;
import dev.chainstep.engine.internal.explore.Guesses;
import dev.chainstep.engine.internal.explore.Node;
import dev.chainstep.engine.internal.explore.Signals;
import dev.chainstep.engine.internal.run.RunMode;
import dev.chainstep.engine.internal.run.Session;
import dev.chainstep.engine.internal.run.TestCase;
import dev.chainstep.engine.internal.world.Explorable;
import dev.chainstep.engine.internal.world.ModelWorld;
import dev.chainstep.engine.internal.world.Repertoire;
import dev.chainstep.engine.internal.world.Stage;
import dev.chainstep.properties.Blueprint;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.Flow;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.simulator.Weather;
import dev.chainstep.sut.DeclinedException;
import dev.chainstep.sut.Support;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Mixes explored traces with plain walks. One explorer plans all the traces of a run, in the order of their numbers and
 * knowing nothing of how they went, so every thread and every shard comes to the same plans, and takes its own.
 */
final class GuidedSearch<C extends Record, S> {
    static final int FIRST_LONG = 63;

    private static final int LONG_SAMPLE = 128;
    private static final int CONFIG_TRIES = 200;
    /** Directed Actions find most bugs in their first few walks, which so cost no exploring. */
    private static final int FIRST_WALKS = 4;

    private final Blueprint<C, S> suite;
    private final RunOptions options;
    private final RandomWalk<C, S> walk;

    /** The plans that threads have yet to take, each by how many configs the SUT has declined. */
    private final Map<Long, IntFunction<Strategy.Plan<C, S>>> waiting = new ConcurrentHashMap<>();

    /** Fair, and held for one trace at a time, so that a thread which plans far ahead keeps no other from its trace. */
    private final Lock planning = new ReentrantLock(true);

    /** With written Actions and usual options, the first trace is a plain walk, which waits for no explorer. */
    private final boolean startsPlain;

    private @Nullable Planner<?> planner;
    private long planned;

    GuidedSearch(Blueprint<C, S> suite, RunOptions options, RandomWalk<C, S> walk) {
        this.suite = suite;
        this.options = options;
        this.walk = walk;
        boolean isWritten = !(suite.model() instanceof Explorable)
                && !new Repertoire<>(suite, Support.EVERYTHING, List.of()).hasDerived();
        startsPlain =
                isWritten && options.explore().isEmpty() && options.corpus().isEmpty();
        planned = startsPlain ? 1 : 0;
    }

    /** Long traces come later than in a plain search, since the explored ones before them are short. */
    static boolean isLong(long number) {
        return number % LONG_SAMPLE == FIRST_LONG;
    }

    /** Walks of derived Actions find little, so they come last in their batch, and soon more seldom. */
    private static boolean isWalk(long number, boolean derived) {
        int sample = derived && number >= FIRST_LONG ? 2 * Batch.SIZE : Batch.SIZE;
        return isLong(number) || number % sample == (derived ? sample - 1 : 0);
    }

    Strategy<C, S> on(Session<C, S> session) {
        return new Strategy<>() {
            private @Nullable IntFunction<Plan<C, S>> current;

            @Override
            public Plan<C, S> plan(long seed, long number, int attempt) {
                current = attempt == 0 ? take(number, session) : current;
                return requireNonNull(current).apply(attempt);
            }
        };
    }

    private IntFunction<Strategy.Plan<C, S>> take(long number, Session<C, S> session) {
        if (number == 0 && startsPlain) {
            return attempt -> walk.plan(options.seed(), number, attempt, walk.lengthOf(false));
        }
        boolean isAhead = true;
        while (isAhead && !waiting.containsKey(number)) {
            isAhead = planTowards(number, session);
        }
        IntFunction<Strategy.Plan<C, S>> plan = waiting.remove(number);
        return plan == null ? attempt -> walk.plan(options.seed(), number, attempt) : plan;
    }

    /** Plans the next trace; false if that is past this one, or the run is stopped. */
    private boolean planTowards(long number, Session<C, S> session) {
        planning.lock();
        try {
            if (planner == null) {
                planner = plannerFor(supportOf(session));
            }
            if (planned > number || options.progress().isStopped()) {
                return false;
            }
            IntFunction<Strategy.Plan<C, S>> plan = planner.plan(planned);
            if (planned / Batch.SIZE % options.shards() == options.shard() - 1) {
                waiting.put(planned, plan);
            }
            planned++;
            return true;
        } finally {
            planning.unlock();
        }
    }

    /** A SUT says what it takes only once it has started. One that cannot start fails again in the first trace. */
    private Support supportOf(Session<C, S> session) {
        List<Support> said = new ArrayList<>();
        for (int attempt = 0; attempt < CONFIG_TRIES; attempt++) {
            try {
                RunMode mode = RunMode.of(RunMode.Source.GENERATED, RunMode.Scrutiny.WHOLE_AT_END);
                session.run(walk.plan(options.seed(), 0, attempt).config(), mode, run -> said.add(run.sendable()));
                break;
            } catch (DeclinedException e) {
                // The next config may be taken.
            }
        }
        return said.isEmpty() ? Support.DEFAULT : said.get(0);
    }

    @SuppressWarnings("unchecked")
    private Planner<?> plannerFor(Support support) {
        Corpus<C> corpus = Corpus.open(suite.model(), options.corpus());
        Repertoire<C, S> repertoire = new Repertoire<>(suite, support, corpus.branches());
        if (suite.model() instanceof Explorable<?> own) {
            Effort effort = Effort.steady(options.explore().orElse(own.effort()));
            return new Planner<>(((Explorable<C>) own).stage(suite), effort, corpus, null, false, support);
        }
        ModelWorld<C, S> world =
                new ModelWorld<>(repertoire, walk.weatherFor(support).forks() != Weather.Forks.NONE);
        boolean directed = !repertoire.hasDerived() && Explorer.isDirected(world, options.seed());
        return new Planner<>(world, Effort.of(options.explore(), directed), corpus, repertoire, directed, support);
    }

    private final class Planner<W> {
        private final Guide<C, W> guide;
        private final Corpus<C> corpus;

        /** Null for a world of the model's own, whose operations are sent as they are. */
        private final @Nullable Repertoire<C, S> repertoire;

        /** Whether the Actions are written, and get far by themselves. */
        private final boolean directed;

        private final Weather weather;
        private int recalled;

        Planner(
                Stage<C, W> stage,
                Effort effort,
                Corpus<C> corpus,
                @Nullable Repertoire<C, S> repertoire,
                boolean directed,
                Support support) {
            this.corpus = corpus;
            this.directed = directed;
            this.repertoire = repertoire;
            guide = new Guide<>(stage, effort, corpus, options, walk.lengthOf(true));
            weather = walk.weatherFor(support);
            if (startsPlain) {
                guide.earn(walk.lengthOf(false));
            }
            for (int i = 0; repertoire != null && i < corpus.branches().size(); i++) {
                guide.explorer.learn(repertoire.inputsOf(i));
            }
        }

        IntFunction<Strategy.Plan<C, S>> plan(long number) {
            Draw draw = Draw.seeded(Signals.mix(options.seed(), number));
            boolean derived = repertoire == null || repertoire.hasDerived();
            boolean isFree = walk.scenarioFor(number) == null;
            if (isFree && number % 2 == 0 && recalled < corpus.traces().size()) {
                return given(corpus.traces().get(recalled++), number);
            }
            isFree &= (repertoire == null || repertoire.isSteerable())
                    && !(directed && startsPlain && number < FIRST_WALKS);

            // Even a short run has a walk that is longer than the usual ones.
            int length =
                    Math.max(walk.lengthOf(isLong(number)), number == Batch.SIZE ? 2 * walk.lengthOf(true) / 5 : 0);
            Node<W> end = isFree && !isWalk(number, derived) ? guide.next(aimOf(number, draw)) : null;
            if (end == null && isFree && derived && guide.mayWander(number)) {
                end = guide.explorer.wander(
                        isLong(number) ? length : (int) Math.min(length, 20 + guide.sutSteps() / 4));
            }
            if (end == null) {

                guide.earn(length);
                return attempt -> walk.plan(options.seed(), number, attempt, length);
            } else if (repertoire == null) {
                return given(guide.writeDown(end), number);
            }
            Itinerary itinerary = Itinerary.of(end, guide.explorer, repertoire.actions(), weather, draw);
            guide.earn(itinerary.length());
            return attempt -> following(itinerary, repertoire, number, attempt);
        }

        /** A world that is itself tested has no use for a feature again. */
        private Aim aimOf(long number, Draw draw) {
            if (directed && draw.percent(60)) {
                return Aim.AFRESH;
            }
            boolean again = repertoire != null && number >= Batch.SIZE && draw.percent(number < FIRST_LONG ? 40 : 80);
            return again ? Aim.AGAIN : Aim.NEW;
        }

        private IntFunction<Strategy.Plan<C, S>> given(TestCase<C> trace, long number) {
            guide.earn(trace.operations().size());
            return attempt -> attempt > 0
                    ? walk.plan(options.seed(), number, attempt)
                    : new Strategy.Plan<>(trace.config(), run -> {
                        options.longestTrace().ifPresent(run::endAt);
                        trace.operations().forEach(run::perform);
                    });
        }
    }

    /** If the SUT declines the config, the same steps are tried with another. */
    private Strategy.Plan<C, S> following(Itinerary itinerary, Repertoire<C, S> repertoire, long number, int attempt) {
        Draw draw = Draw.seeded(Signals.mix(Signals.mix(options.seed(), number), attempt));
        Choices guesses = new Guesses(draw);
        Repertoire.Start<C> start =
                repertoire.start(attempt == 0 ? itinerary.start().replay(guesses) : guesses, draw.anyLong());
        if (start == null) {
            return walk.plan(options.seed(), number, attempt);
        }
        return new Strategy.Plan<>(start.config(), run -> {
            options.longestTrace().ifPresent(run::endAt);
            Repertoire.Cursor end = itinerary.follow(repertoire, repertoire.open(start, run), run, guesses);
            if (end.recorded() < 0 && draw.percent(20)) {
                walk.unsettle(run, new Flow<>(run, end.draw()));
            }
        });
    }
}
