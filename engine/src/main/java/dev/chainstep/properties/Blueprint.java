package dev.chainstep.properties;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import dev.chainstep.engine.internal.pins.Pins;
import dev.chainstep.model.Model;
import dev.chainstep.properties.invariant.Label;
import dev.chainstep.properties.invariant.Requirement;
import dev.chainstep.properties.invariant.SecondRun;
import dev.chainstep.simulator.BuiltinNode;
import dev.chainstep.simulator.Weather;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.SutFactory;
import io.vavr.collection.Vector;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a {@link Suite} is made of, for the {@link Engine}. It is not part of the stable API. */
public record Blueprint<C extends Record, S>(
        Model<C, S> model,
        Configs<C> configs,
        Generation<S> generation,
        Judging judging,
        Defects<S> defects,
        Subject<C> subject,
        Shortcuts<C> shortcuts,
        Narrator narrator,
        @Nullable BlockRules<C, S> blocks) {
    /** A {@code fixed} config is never shrunk. */
    public record Configs<C>(Function<Draw, C> generator, boolean fixed, Pins pins) {}

    /** @param steps after the opening; empty if the search chooses */
    public record Generation<S>(
            Consumer<Flow<S>> opening,
            Vector<WeightedAction<S>> actions,
            Vector<Scenario<S>> scenarios,
            OptionalInt steps,
            Weather weather,
            boolean swarm) {}

    public record Judging(
            Vector<Requirement> requirements,
            Vector<SecondRun> secondRuns,
            Vector<Label> labels,
            Vector<String> demanded,
            String modelProperty,
            boolean comparesWithModel) {}

    /** The {@code known} ones are avoided, and a failure is told which of the {@code offered} ones it matches. */
    public record Defects<S>(Vector<KnownDefect<S>> offered, Vector<KnownDefect<S>> known) {}

    /**
     * What is tested.
     *
     * @param own the user's SUT; null for the built-in node
     * @param isChosen whether it was asked for, and is not merely the default
     */
    public record Subject<C>(
            @Nullable SutFactory<C> own,
            @Nullable BuiltinNode<C> node,
            Vector<String> faults,
            boolean isChosen,
            @Nullable SutFactory<C> reference) {}

    public boolean hasModel() {
        return !(model instanceof NoModel);
    }

    /** Whether it has been derived for a SUT that follows blocks. */
    @SuppressWarnings("ReferenceEquality")
    public boolean sendsBlocks() {
        return model.carried() != model;
    }

    public boolean hasDeepForks() {
        return generation.weather.forks() == Weather.Forks.DEEP;
    }

    public Pins pinsFor(Scenario<S> scenario) {
        return scenario.settings()
                .foldLeft(configs.pins, (pins, setting) -> pins.pinWithin(setting._1, setting._2, model));
    }

    /** What each property demands, by its id. */
    public ImmutableMap<String, String> statements() {
        ImmutableMap.Builder<String, String> all = ImmutableMap.builder();
        judging.requirements.forEach(requirement -> all.put(requirement.id(), requirement.statement()));
        judging.secondRuns.forEach(property -> all.put(property.id(), property.statement()));
        generation.scenarios.forEach(scenario -> all.put(scenario.name(), scenario.statement()));
        if (judging.comparesWithModel) {
            all.put(judging.modelProperty, "After every step, the SUT's outcome and observation are the model's.");
        }
        return all.buildKeepingLast();
    }

    public SutFactory<C> sutFactory() {
        BuiltinNode<C> node = subject.node;
        if (subject.own != null) {
            return subject.own;
        } else if (node == null) {
            throw new BadInputException(
                    "the system " + model.name() + " has no built-in node; name a SUT with --sut or withSut");
        }
        Set<String> faults = ImmutableSet.copyOf(subject.faults);
        return SutFactory.ofIsolated(() -> node.create(faults))
                .named("builtin"
                        + subject.faults
                                .distinct()
                                .sorted()
                                .map(fault -> " --fault " + fault)
                                .mkString());
    }
}
