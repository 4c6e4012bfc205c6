package dev.chainstep.properties;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import dev.chainstep.engine.internal.pins.Pins;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import dev.chainstep.properties.invariant.Label;
import dev.chainstep.properties.invariant.Requirement;
import dev.chainstep.properties.invariant.SecondRun;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.simulator.BuiltinNode;
import dev.chainstep.simulator.Weather;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.SutFactory;
import io.vavr.collection.Vector;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.state.Action;
import net.jqwik.api.state.ActionChain;
import net.jqwik.api.state.Transformer;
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

    /**
     * An Action of a suite, ours or plain jqwik's, as a search sees it. It is not part of the stable API.
     *
     * @param source the Action as the user gave it
     * @param play gives the operation to send, or null if it has performed its own
     */
    public record WeightedAction<S>(
            String name,
            int weight,
            Action<?> source,
            Predicate<Flow<S>> enabled,
            Function<Flow<S>, @Nullable Operation> play) {
        static final int DEFAULT_WEIGHT = 10;
        private static final String UNNAMED = "action";

        public WeightedAction {
            checkArgument(weight >= 0, "the weight of %s is negative", name);
        }

        static <S> WeightedAction<S> of(int weight, Action<Lockstep<S>> action) {
            if (action instanceof LockstepAction<S> ours) {
                return new WeightedAction<>(
                        ours.name().isEmpty() ? UNNAMED : ours.name(),
                        weight,
                        action,
                        flow -> ours.enabled(flow.state()),
                        flow -> requireNonNull(ours.generate(flow.state(), flow.draw()), "an Action generated null"));
            }
            checkArgument(
                    action instanceof Action.Dependent || action instanceof Action.Independent,
                    "%s must be an Action.Dependent or an Action.Independent",
                    action);
            Class<?> type = action.getClass();
            String name = type.isSynthetic() || type.isAnonymousClass() ? UNNAMED : type.getSimpleName();
            return new WeightedAction<>(name, weight, action, action::precondition, flow -> playPlain(action, flow));
        }

        public boolean essential() {
            return source instanceof LockstepAction<?> ours && ours.essential();
        }

        /** A name says which Action is meant, unless there is none, or it is merely that of a class with two instances. */
        boolean replaces(WeightedAction<S> other) {
            return source == other.source
                    || (source instanceof LockstepAction<?> ours
                            && ours.name().equals(other.name)
                            && !(source.getClass() == other.source.getClass()
                                    && name.equals(source.getClass().getSimpleName())));
        }

        /** With a number after its name, if that is taken. */
        WeightedAction<S> apartFrom(List<String> taken) {
            String free = name;
            for (int number = 2; taken.contains(free); number++) {
                free = name + "#" + number;
            }
            return new WeightedAction<>(free, weight, source, enabled, play);
        }

        WeightedAction<S> withWeight(int changed) {
            return new WeightedAction<>(name, changed, source, enabled, play);
        }

        <T> WeightedAction<T> through(Function<T, S> part) {
            return new WeightedAction<>(
                    name,
                    weight,
                    source,
                    flow -> enabled.test(flow.through(part)),
                    flow -> play.apply(flow.through(part)));
        }

        private static <S> @Nullable Operation playPlain(Action<Lockstep<S>> action, Flow<S> flow) {
            Transformer<Lockstep<S>> transformer = flow.draw()
                    .fromSupplied(() -> action instanceof Action.Dependent<Lockstep<S>> dependent
                            ? dependent.transformer(flow)
                            : ((Action.Independent<Lockstep<S>>) action).transformer());
            flow.assume(!transformer.isEndOfChain());
            Lockstep<S> unused = transformer.apply(flow);
            return null;
        }
    }

    /** What runs a {@link Suite}. It is found as a service, so that the API does not depend on it. Users need not call it. */
    public interface Engine {
        Engine INSTANCE = ServiceLoader.load(Engine.class, Engine.class.getClassLoader())
                .findFirst()
                .orElseThrow();

        <C extends Record, S> SystemResult search(Blueprint<C, S> suite, RunOptions options);

        SystemResult judge(FileJob job, Path fileOrFolder, Suite<?, ?> suite, RunOptions options);

        <C extends Record, S> Arbitrary<ActionChain<Lockstep<S>>> chains(Blueprint<C, S> suite, RunOptions options);

        <C extends Record, S> SystemResult replay(
                Blueprint<C, S> suite, String name, C config, List<Operation> steps, RunOptions options);

        <C extends Record, S> Lockstep<S> start(Blueprint<C, S> suite, C config);

        <C extends Record> C deriveConfig(Model<C, ?> model, Draw draw);

        /** Throws what a test framework understands, unless the result is a pass. */
        SystemResult demandPass(Narrator narrator, SystemResult result, RunOptions options);
    }
}
