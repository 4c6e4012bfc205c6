package dev.chainstep.engine.internal.search;

import com.google.common.hash.Hashing;
import dev.chainstep.engine.internal.derive.ActionPicker;
import dev.chainstep.engine.internal.pins.Pins;
import dev.chainstep.engine.internal.run.Broken;
import dev.chainstep.engine.internal.run.LockstepRun;
import dev.chainstep.engine.internal.run.TestCase;
import dev.chainstep.engine.internal.run.Thrown;
import dev.chainstep.model.Operation;
import dev.chainstep.properties.Blueprint;
import dev.chainstep.properties.Blueprint.WeightedAction;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.Flow;
import dev.chainstep.properties.Scenario;
import dev.chainstep.properties.invariant.Check.Breach;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.simulator.Weather;
import dev.chainstep.simulator.internal.chain.Chain;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.Support;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Plain random traces. Each depends on its seed and its number, and on nothing that ran before it. */
final class RandomWalk<C extends Record, S> implements Strategy<C, S> {
    private static final int CONFIG_TRIES = 200;

    /** Draws that send nothing, such as those of actions that the SUT does not take, for each step that is wanted. */
    private static final int DRAWS_PER_STEP = 20;

    // Unless the user sets a length, one trace in so many is long, for the bugs that take many steps.
    private static final int STEPS = 200;
    private static final int LONG_STEPS = 1000;
    static final int LONG_SAMPLE = 32;
    private static final int FIRST_LONG = 5;

    private static final int TAIL_STEPS = 12;

    private final Blueprint<C, S> suite;
    private final Blueprint.Generation<S> generation;
    private final List<WeightedAction<S>> actions;
    private final OptionalInt longestTrace;

    RandomWalk(Blueprint<C, S> suite, OptionalInt longestTrace) {
        this.suite = suite;
        this.longestTrace = longestTrace;
        generation = suite.generation();
        actions = generation.actions().toJavaList();
    }

    @Override
    public Plan<C, S> plan(long seed, long number, int attempt) {
        return plan(seed, number, attempt, lengthOf(number % LONG_SAMPLE == FIRST_LONG));
    }

    /** What the user set, or else the usual length or the long one. */
    int lengthOf(boolean isLong) {
        return longestTrace.orElse(generation.steps().orElse(isLong ? LONG_STEPS : STEPS));
    }

    Plan<C, S> plan(long seed, long number, int attempt, int length) {
        Scenario<S> scenario = scenarioFor(number);
        Pins pins = scenario == null ? suite.configs().pins() : suite.pinsFor(scenario);
        for (int tried = 0; ; tried++) {
            Draw draw = Draw.seeded(
                    Hashing.murmur3_128()
                            .newHasher()
                            .putLong(seed)
                            .putLong(number)
                            .putInt(tried * CONFIG_TRIES + attempt)
                            .hash()
                            .asLong(),
                    pins);
            try {
                return new Plan<>(
                        pins.applyTo(
                                suite.configs().generator().apply(draw),
                                suite.model().configType()),
                        run -> drive(run, draw, scenario, length));
            } catch (IllegalArgumentException e) {
                if (pins.fields().isEmpty()) {
                    throw e;
                } else if (tried == CONFIG_TRIES) {
                    throw new BadInputException(
                            "no valid " + suite.model().name() + " config has the fields that are set: "
                                    + e.getMessage(),
                            e);
                }
            }
        }
    }

    @Nullable
    Scenario<S> scenarioFor(long number) {
        List<Scenario<S>> due = new ArrayList<>();
        long turn = 0;
        for (int i = 0; i < generation.scenarios().size(); i++) {
            Scenario<S> scenario = generation.scenarios().get(i);
            if ((number + 1 + i) % scenario.every() == 0) {
                due.add(scenario);
                turn = number / scenario.every();
            }
        }
        return due.isEmpty() ? null : due.get((int) (turn % due.size()));
    }

    private void drive(LockstepRun<C, S> run, Draw draw, @Nullable Scenario<S> scenario, int length) {
        longestTrace.ifPresent(run::endAt);
        Flow<S> flow = new Flow<>(run, draw);
        try {
            generation.opening().accept(flow);
        } catch (AssertionError e) {
            throw asFailure("opening", run, e);
        }
        wander(run, flow, scenario == null ? length : scenario.prefix() ? draw.below(length / 2 + 1) : 0);
        if (scenario != null) {
            run.play(new TestCase.Ending(scenario.name(), draw.below(Integer.MAX_VALUE)));
        }
    }

    /** A few random steps after a guided trace, so that the mempool and deeper forks reach its states too. */
    void unsettle(LockstepRun<C, S> run, Flow<S> flow) {
        wander(run, flow, Math.min(TAIL_STEPS, lengthOf(true) - run.length()));
    }

    /** Takes so many random steps, with the trouble that the chain makes. */
    private void wander(LockstepRun<C, S> run, Flow<S> flow, int length) {
        Chain chain = new Chain(weatherFor(run.sendable()), run.timeline(), flow.draw()::below);
        ActionPicker<S> picker = new ActionPicker<>(actions, generation.swarm(), flow.draw());
        long end = (long) run.length() + length;
        for (long draws = (long) length * DRAWS_PER_STEP; run.length() < end && draws > 0; draws--) {
            Operation operation = chain.next();
            if (operation == null) {
                WeightedAction<S> action = picker.pick(flow);
                if (action == null) {
                    return;
                }
                try {
                    operation = action.play().apply(flow);
                } catch (AssertionError e) {
                    throw asFailure(action.name(), run, e);
                }
                if (operation == null || chain.delays(operation)) {
                    continue;
                }
            }
            run.perform(operation);
        }
    }

    /** The trouble that the suite asks for, and the SUT can take. */
    Weather weatherFor(Support sendable) {
        Weather wanted = generation.weather();
        return wanted.withForks(sendable.rollback() ? wanted.forks() : Weather.Forks.NONE)
                .withRestarts(sendable.restart() && wanted.restarts());
    }

    /** An assertion in an Action is no part of the trace, so no replay can repeat it. */
    private Broken asFailure(String name, LockstepRun<C, S> run, AssertionError thrown) {
        if (thrown instanceof Broken broken) {
            return broken;
        }
        Breach breach = new Breach(
                name,
                "Its own assertions hold. State them as a Requirement to have them shrunk and replayed.",
                Thrown.describe(thrown));
        return new Broken(Failure.of(run.observed().branch().history().size(), breach, Failure.ShownBy.NOTHING));
    }
}
