package dev.chainstep.engine.internal.run;

import com.google.common.hash.Hashing;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.model.Operation;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.Flow;
import dev.chainstep.properties.Scenario;
import dev.chainstep.properties.invariant.Breach;
import dev.chainstep.properties.invariant.SecondRun;
import dev.chainstep.properties.report.Coverage;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.simulator.Weather;
import dev.chainstep.simulator.internal.chain.Chain;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.DeclinedException;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.Support;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Makes and runs random traces. A trace depends on its seed and its number, and on nothing that ran before it. */
final class TraceGenerator<C extends Record, S> {
    private static final int CONFIG_TRIES = 200;

    /** Draws that send nothing, such as those of actions that the SUT does not take, for each step that is wanted. */
    private static final int DRAWS_PER_STEP = 20;

    /** One trace in so many compares the whole observation at every step. */
    private static final int THOROUGH_SAMPLE = 128;

    /** That takes quadratic time, so in a run of longer traces most of those end here. */
    private static final int THOROUGH_STEPS = 200;

    private final Session<C, S> session;
    private final SuiteParts<C, S> suite;
    private final Move<S> opening;
    private final List<Move<S>> moves;
    private final OptionalInt longestTrace;
    private final int steps;

    TraceGenerator(Session<C, S> session, OptionalInt longestTrace) {
        this.session = session;
        this.longestTrace = longestTrace;
        suite = session.suite;
        opening = new Move<>("opening", 0, true, flow -> true, flow -> {
            suite.opening.accept(flow);
            return null;
        });
        moves = suite.moves.toJavaList();
        steps = longestTrace.orElse(suite.steps);
    }

    /** Runs a trace, and counts it. */
    Execution<C> generate(long seed, long number, Coverage coverage) {
        Scenario<S> scenario = scenarioFor(number);
        Pins pins = scenario == null ? suite.pins : session.pinsFor(scenario);
        boolean thorough = number % THOROUGH_SAMPLE == THOROUGH_SAMPLE / 4;
        RunMode mode = thorough ? RunMode.BY_HAND : RunMode.search(number);
        int length = thorough && (number / THOROUGH_SAMPLE + 1) % Math.max(1, steps / THOROUGH_STEPS) != 0
                ? THOROUGH_STEPS
                : steps;
        // Offsets spread the second runs over different traces.
        Predicate<SecondRun> sampled = property ->
                (number + 1 + property.every() - (suite.secondRuns.indexOf(property) + 2) % property.every())
                                % property.every()
                        == 0;
        String refusal = "";
        for (int attempt = 0; attempt < CONFIG_TRIES; attempt++) {
            Draw draw = session.draw(
                    Hashing.murmur3_128()
                            .newHasher()
                            .putLong(seed)
                            .putLong(number)
                            .putInt(attempt)
                            .hash()
                            .asLong(),
                    pins);
            C config;
            try {
                config = pins.applyTo(suite.configs.apply(draw), suite.model.configType());
            } catch (IllegalArgumentException e) {
                if (pins.fields().isEmpty()) {
                    throw e;
                } else if (attempt + 1 == CONFIG_TRIES && refusal.isEmpty()) {
                    throw new BadInputException(
                            "no valid " + suite.model.name() + " config has the fields that are set: " + e.getMessage(),
                            e);
                }
                continue;
            }
            try {
                Execution<C> execution = session.run(config, mode, sampled, run -> drive(run, draw, scenario, length));
                session.count(execution, coverage);
                return mode.wholeEveryStep() ? execution : locate(execution);
            } catch (DeclinedException e) {
                refusal = String.valueOf(e.getMessage());
                coverage.add(Coverage.Kind.DECLINED, Results.ANY_REASON, 1);
            }
        }
        throw new NoVerdictException("the SUT declined " + CONFIG_TRIES
                + " configs in a row (--set pins a field); the last because: " + refusal);
    }

    /** A mismatch at the end of a trace does not name its step; a rerun that looks at every step does. */
    private Execution<C> locate(Execution<C> execution) {
        if (execution.failure() == null || execution.failure().shownBy() != Failure.ShownBy.WHOLE_OBSERVATION) {
            return execution;
        }
        Execution<C> again = session.run(execution.testCase(), RunMode.rerun(true, false), property -> false);
        return again.failure() == null ? execution : again;
    }

    private @Nullable Scenario<S> scenarioFor(long number) {
        List<Scenario<S>> due = new ArrayList<>();
        long turn = 0;
        for (int i = 0; i < suite.scenarios.size(); i++) {
            Scenario<S> scenario = suite.scenarios.get(i);
            if ((number + 1 + i) % scenario.every() == 0) {
                due.add(scenario);
                turn = number / scenario.every();
            }
        }
        return due.isEmpty() ? null : due.get((int) (turn % due.size()));
    }

    private void drive(LockstepRun<C, S> run, Draw draw, @Nullable Scenario<S> scenario, int length) {
        run.limit = longestTrace.orElse(Integer.MAX_VALUE);
        Flow<S> flow = new Flow<>(run, draw);
        play(opening, run, flow);
        wander(run, flow, scenario == null ? length : scenario.prefix() ? draw.below(length / 2 + 1) : 0);
        if (scenario != null) {
            session.play(run, new TestCase.Ending(scenario.name(), draw.below(Integer.MAX_VALUE)));
        }
    }

    private void wander(LockstepRun<C, S> run, Flow<S> flow, int length) {
        Support support = run.branch().support();
        Weather weather = suite.weather
                .withForks(support.rollback() ? suite.weather.forks() : Weather.Forks.NONE)
                .withRestarts(support.restart() && suite.weather.restarts());
        Chain chain = new Chain(weather, run.model.timeline, flow.draw()::below);
        MovePicker<S> picker = new MovePicker<>(moves, suite.swarm, flow.draw());
        long end = (long) run.operations.size() + length;
        for (long draws = (long) length * DRAWS_PER_STEP; run.operations.size() < end && draws > 0; draws--) {
            Operation operation = chain.next();
            if (operation == null) {
                Move<S> move = picker.pick(flow);
                if (move == null) {
                    return;
                }
                operation = play(move, run, flow);
                if (operation == null || chain.delays(operation)) {
                    continue;
                }
            }
            run.perform(operation);
        }
    }

    @CanIgnoreReturnValue
    private @Nullable Operation play(Move<S> move, LockstepRun<C, S> run, Flow<S> flow) {
        try {
            return move.play().apply(flow);
        } catch (AssertionError e) {
            throw asFailure(move.name(), run, e);
        }
    }

    /** An assertion in an Action is no part of the trace, so no replay can repeat it. */
    private Broken asFailure(String name, LockstepRun<C, S> run, AssertionError thrown) {
        if (thrown instanceof Broken broken) {
            return broken;
        }
        run.drain();
        Breach breach = new Breach(
                name,
                "Its own assertions hold. State them as a Requirement to have them shrunk and replayed.",
                SutDriver.describe(thrown));
        return new Broken(Failure.of(run.operations.size(), breach, Failure.ShownBy.NOTHING));
    }
}
