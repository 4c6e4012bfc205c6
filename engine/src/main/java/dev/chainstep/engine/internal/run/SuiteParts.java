package dev.chainstep.engine.internal.run;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import dev.chainstep.model.Model;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.Flow;
import dev.chainstep.properties.KnownDefect;
import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.Scenario;
import dev.chainstep.properties.Shortcuts;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.invariant.Label;
import dev.chainstep.properties.invariant.Requirement;
import dev.chainstep.properties.invariant.SecondRun;
import dev.chainstep.simulator.BuiltinNode;
import dev.chainstep.simulator.Weather;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.SutFactory;
import io.vavr.collection.Vector;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a {@link Suite} is made of. A suite changes only fresh copies, so the engine may share one among threads. */
public final class SuiteParts<C extends Record, S> {
    public Model<C, S> model;
    public Function<Draw, C> configs;
    public boolean fixedConfig;
    public Pins pins = Pins.NONE;
    public int steps = 200;
    public Weather weather = Weather.DEFAULT;
    public boolean swarm = true;
    public Vector<Requirement> requirements = Vector.empty();
    public Vector<SecondRun> secondRuns = ChainProperties.SECOND_RUNS;
    public Vector<Label> labels = Vector.empty();
    public Vector<String> demanded = Vector.empty();
    public String modelProperty = "model";
    public boolean compare = true;
    public Shortcuts<C> shortcuts = new Shortcuts<>() {};
    public Narrator narrator = Narrator.SILENT;
    public @Nullable BuiltinNode<C> node;
    public Vector<String> faults = Vector.empty();
    public @Nullable SutFactory<C> sut;

    // These read the model's state, so copyFor leaves them out.
    public Consumer<Flow<S>> opening = flow -> {};
    public Vector<Move<S>> moves = Vector.empty();
    public Vector<Scenario<S>> scenarios = Vector.empty();
    public Vector<KnownDefect<S>> defects = Vector.empty();
    public Vector<KnownDefect<S>> known = Vector.empty();

    public SuiteParts(Model<C, S> model, Function<Draw, C> configs) {
        this.model = model;
        this.configs = configs;
    }

    public SuiteParts<C, S> copy() {
        SuiteParts<C, S> copy = copyFor(model);
        copy.opening = opening;
        copy.moves = moves;
        copy.scenarios = scenarios;
        copy.defects = defects;
        copy.known = known;
        return copy;
    }

    public <T> SuiteParts<C, T> copyFor(Model<C, T> other) {
        SuiteParts<C, T> copy = new SuiteParts<>(other, configs);
        copy.fixedConfig = fixedConfig;
        copy.pins = pins;
        copy.steps = steps;
        copy.weather = weather;
        copy.swarm = swarm;
        copy.requirements = requirements;
        copy.secondRuns = secondRuns;
        copy.labels = labels;
        copy.demanded = demanded;
        copy.modelProperty = modelProperty;
        copy.compare = compare;
        copy.shortcuts = shortcuts;
        copy.narrator = narrator;
        copy.node = node;
        copy.faults = faults;
        copy.sut = sut;

        return copy;
    }

    /** What each property demands, by its id. */
    public ImmutableMap<String, String> statements() {
        ImmutableMap.Builder<String, String> all = ImmutableMap.builder();
        requirements.forEach(requirement -> all.put(requirement.id(), requirement.statement()));
        secondRuns.forEach(property -> all.put(property.id(), property.statement()));
        scenarios.forEach(scenario -> all.put(scenario.name(), scenario.statement()));
        if (compare) {
            all.put(modelProperty, Judge.MODEL_STATEMENT);
        }
        return all.buildKeepingLast();
    }

    public SutFactory<C> sutFactory() {
        BuiltinNode<C> builtin = node;
        if (sut != null) {
            return sut;
        } else if (builtin == null) {
            throw new BadInputException(
                    "the system " + model.name() + " has no built-in node; name a SUT with --sut or withSut");
        }
        Set<String> switchedOn = ImmutableSet.copyOf(faults);
        return SutFactory.ofIsolated(() -> builtin.create(switchedOn));
    }

    boolean deepForks() {
        return weather.forks() == Weather.Forks.DEEP;
    }
}
